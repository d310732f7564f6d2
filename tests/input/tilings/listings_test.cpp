#include "input/tilings/samples.hpp"
#include "support/catch.hpp"

using namespace tilingcalc;
using namespace tilingcalc::test;

namespace {

// The sample's fields from last to first, each in a format of fmt's.
std::string listed(const std::string& format) {
  std::string text;
  for (const Field field : kFields)
    text.insert(0, fmt::format(fmt::runtime(format), name_of(field), sample_tiling()[field]));
  return text;
}

}  // namespace

TEST_CASE("fields are read by name, however they are written") {
  for (const char* format :
       {"{} = {}\n", "{}: {}  # a remark\r\n", "{}={}, ", "  \"{}\": {},\n", "{} {}\n", "tiling.set_{}({});\n",
        "t->set_{}( {}u );  // was 7\n", "data.cube.{} = {:#x};\n", "    .{} = {},\n", "[I] op: {} = {} (as set)\n",
        "tilings[0].{} = {} /* bytes */;\n", "constexpr int32_t {} = {};\n"}) {
    CAPTURE(format);
    const std::vector<TilingEntry> entries = entries_in(listed(format));
    REQUIRE(entries.size() == 1);
    CHECK(entries[0].record.known == kAllFields);
    CHECK(entries[0].record.tiling == sample_tiling());
    CHECK(entries_in(listed(format) + "\n" + listed(format)).size() == 2);
  }
}

TEST_CASE("in C++ the last value counts, and a comment does not") {
  const auto entries = entries_in(listed("tiling.{} = {};\n") +
                                  "tiling.set_baseK(128);\n// tiling.baseM = 1;\n/* old:\ntiling.baseN = 1;\n*/\n");
  REQUIRE(entries.size() == 1);
  Tiling expected = sample_tiling();
  expected.baseK = 128;
  CHECK(entries[0].record.tiling == expected);
  CHECK_THAT(entries[0].remarks.at(0), has("line 51 sets baseK again"));
}

TEST_CASE("the second tiling in C++ does not spill into the first") {
  const auto entries = entries_in("t.baseM = 16;\nt.M = 1;\nu.baseM = 48;\nt.baseM = 32;\nt.M = 2;\n");
  REQUIRE(entries.size() == 3);
  CHECK(entries[0].record.tiling->baseM == 16);
  CHECK(entries[1].record.tiling->baseM == 48);
  CHECK(entries[2].record.tiling->baseM == 32);
  CHECK(entries[2].record.tiling->M == 2);
}

TEST_CASE("an expression is refused, not read as its first number") {
  for (const char* line : {"tiling.baseK = 64 * 2;", "tiling.baseK = 64 * 2", "tiling.baseK = 64<<1", "baseK: 64 + 64",
                           "t.set_baseK(f(64));", "tiling.baseK *= 2;", "tiling.baseK++;"}) {
    CAPTURE(line);
    CHECK_THAT(fault_in(line), has("baseK: ") && has("is not a plain number"));
  }
  CHECK_THAT(fault_in("t.set_baseK(k);"), has("'k' is not a whole number"));
}

TEST_CASE("bare names count only where nothing says that it is a tiling") {
  const auto entries = entries_in("M=8, N=8, baseM=16\nMatmulTiling: M = 64\nbaseK: 32\nMatmulTiling: N = 32\n");
  REQUIRE(entries.size() == 1);
  CHECK(entries[0].record.known == FieldSet{Field::M, Field::N});
  CHECK_THAT(fault_in("running M=8, N=8, K=8\n"), has("no tiling was found"));
}

TEST_CASE("request keys may stand among bare fields") {
  const TilingEntry entry = entries_in("dtype: int8\nplatform: linux\nmode: quick\nM=8, N=8, K=64, baseM=16\n").at(0);
  CHECK(entry.record.request == parse_request("dtype=int8 k=64"));
  CHECK_THAT(entry.remarks.at(0), has("mode was not used"));
}

TEST_CASE("a long list of bare tilings loses none") {
  std::string text;
  for (int i = 0; i < 600; ++i) text += fmt::format("M={} baseM=16\n", i);
  const auto entries = entries_in(text);
  REQUIRE(entries.size() == 600);
  CHECK(entries.back().record.tiling->M == 599);
}
