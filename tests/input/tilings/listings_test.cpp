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
  for (const char* format : {"{} = {}\n", "{}: {}  # a remark\r\n", "{}={}, ", "  \"{}\": {},\n", "{} {}\n",
                             "tiling.set_{}({});\n", "t->set_{}( {}u );  // was 7\n", "data.cube.{} = {:#x};\n",
                             "[I] op: {} = {} (as set)\n", "tilings[0].{} = {} /* bytes */;\n",
                             "constexpr int32_t {} = {};\n", "int32_t {}{{{}}};\n", "tiling.{} = {} - 2026-01-02\n"}) {
    CAPTURE(format);
    const std::vector<Case> entries = entries_in(listed(format));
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
  CHECK_THAT(entries[0].notes.at(0), has("line 51 sets baseK again"));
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
                           "t.set_baseK(f(64));", "tiling.baseK *= 2;", "tiling.baseK++;", "{.baseK = 64 * kTwo,",
                           "t.set_baseK(64\n * 2);", "baseK = 64 * two"}) {
    CAPTURE(line);
    CHECK_THAT(fault_in(line), has("baseK: ") && has("is not a plain number"));
  }
  CHECK_THAT(fault_in("t.set_baseK(k);"), has("'k' is not a whole number"));
  CHECK_THAT(fault_in("baseK = 1,024"), has("'1,024' is not a whole number"));
}

TEST_CASE("bare names count only where nothing says that it is a tiling") {
  const auto entries = entries_in("M=8, N=8, baseM=16\nMatmulTiling: M = 64\nbaseK: 32\nMatmulTiling: N = 32\n");
  REQUIRE(entries.size() == 1);
  CHECK(entries[0].record.known == FieldSet{Field::M, Field::N});
  CHECK_THAT(fault_in("running M=8, N=8, K=8\n"), has("no tiling was found"));
}

TEST_CASE("K may stand among bare fields") {
  CHECK(entries_in("mode: quick\nM=8, N=8, K=64, baseM=16\n").at(0).record.request == parse_request("k=64"));
}

TEST_CASE("only live C++ counts") {
  for (const char* code :
       {"TCubeTiling t = {.M = 8, .baseK = 64};\nt.baseK = 128;",
        "Data d{.cube = {.M = 8, .baseK = 64}};\nd.cube.set_baseK(128);", "t.M = 8; t.baseK = 128; /* t.baseK = 64; */",
        "t.M = 8; t.baseK = 128; {// t.baseK = 64;\n}",
        "printf(\"t.baseK = %d\", 1);\nprintf(\"t.baseK = %d\", 1);\nt.M = 8;\nt.baseK\n  = 128;\nt.baseM = 16;",
        "for (int n = 0; n < 2; ++n) {}\nouter.set_m(7);\nt.M = 010;\nt.baseK = 1'28;\nif (t.baseK >= 1) {}"}) {
    CAPTURE(code);
    const auto entries = entries_in(code);
    REQUIRE(entries.size() == 1);
    REQUIRE(entries[0].record.tiling);
    CHECK(entries[0].record.tiling->M == 8);
    CHECK(entries[0].record.tiling->baseK == 128);
  }
  CHECK(entries_in("op.a.cube.baseK = 128; op.b.cube.baseK = 64; alias.stepKa = 2;").size() == 3);
}

TEST_CASE("a value that a condition decides is refused") {
  for (const char* code :
       {"if (a) t.baseK = 128;\nelse t.baseK = 64;", "t.baseK = 128;\nif (a) t.baseK = 64;",
        "t.baseK = 128;\nif (a) { t.baseK = 64; }", "t.baseK = 128;\n#if 0\nt.baseK = 64;\n#endif"}) {
    CAPTURE(code);
    CHECK_THAT(fault_in(code), has("baseK: line 1 sets it too"));
  }
}

TEST_CASE("a row of our table may be annotated") {
  for (const char* cell : {"baseK 128  # was baseK 64", "baseK 128 <- edited", "baseK=128"}) {
    const std::string table =
        "Matmul 8 x 8 x 8 (M x N x K) on 910b3\n    try baseK=16\nTCubeTiling\n  Base block  baseM 16  baseN ?  ";
    const auto entries = entries_in(table + cell + "\nOur choice\n  Ours has baseK 32.\n");
    REQUIRE(entries.size() == 1);
    CHECK(entries[0].record.known == FieldSet{Field::baseM, Field::baseK});
    CHECK(entries[0].record.tiling->baseK == 128);
  }
}

TEST_CASE("a log is not taken for C++") {
  const auto entries = entries_in(
      "/*.so not found\napp: opTiling->M = 3;\n#[0] MatmulTiling: M = 8\nx.baseM = 1;\n# MatmulTiling: N = 9\n");
  REQUIRE(entries.size() == 1);
  CHECK(entries[0].record.known == FieldSet{Field::M, Field::N});
}

TEST_CASE("a long list of bare tilings loses none") {
  std::string text;
  for (int i = 0; i < 600; ++i) text += fmt::format("M={} baseM=16\n", i);
  const auto entries = entries_in(text);
  REQUIRE(entries.size() == 600);
  CHECK(entries.back().record.tiling->M == 599);
}

TEST_CASE("a literal SetFixSplit stands for the fields that its function does not set") {
  const std::vector<Case> cases = entries_in(
      "void f() {\n api.SetFixSplit(128, pick(1, 2), 64);\n api.SetSingleShape(-1, 512);\n t.baseK = 32; t.depthA1 = "
      "16;\n}\n"
      "void g() { u.depthA1 = 8; }\n");
  REQUIRE(cases.size() == 2);
  CHECK(cases[0].record.known == FieldSet{Field::baseM, Field::baseK, Field::singleCoreN, Field::depthA1});
  CHECK((*cases[0].record.tiling)[Field::baseM] == 128);
  CHECK((*cases[0].record.tiling)[Field::baseK] == 32);
  CHECK(cases[1].record.known == FieldSet{Field::depthA1});
}

TEST_CASE("a misspelt field is refused where the field itself is missing") {
  CHECK_THAT(fault_in("M: 64 baseM: 64 bsaeK: 256"), has("'bsaeK' is close to baseK"));
  CHECK_THAT(fault_in("tiling.baseM = 64\ntiling.dbLOB = 2\n"), has("'dbLOB' is close to dbL0B"));
  CHECK_THAT(fault_in("usedCoerNum 4, baseM 64"), has("'usedCoerNum' is close to usedCoreNum"));
  CHECK(entries_in("baseK: 64 bsaeK: 256").at(0).record.tiling.value().baseK == 64);
  CHECK(entries_in("baseM: 64 baseD: 8 stepK: 2 batchA: 1 singleCoreS: 4").at(0).record.known ==
        FieldSet{Field::baseM});
  CHECK_THAT(fault_in("the stem 3 has bsaeK: 256"), has("no tiling was found"));
}
