#include <fmt/core.h>

#include <tuple>

#include "support/catch.hpp"
#include "support/text_file.hpp"
#include "tilingcalc/core/json.hpp"
#include "tilingcalc/report/diff/diff.hpp"
#include "tilingcalc/report/diff/output.hpp"

using namespace tilingcalc;

namespace {

struct Compared {
  DiffSummary summary;
  std::string text;
};

Compared compare(const std::string& before, const std::string& after, const DiffOptions& options = {},
                 const std::string& format = "table") {
  test::TextFile old_stream(before), new_stream(after);
  const Diff diff({old_stream, "old"}, {new_stream, "new"}, options);
  Compared compared{diff.summary()};
  write_diff(diff, format, {}, [&](std::string_view text) { compared.text += text; });
  return compared;
}

const std::string kHeader = "soc,m,n,k,status,tiling_key,baseM,estimate.time_us\n";

std::string row(int m, int base_m, double time, const std::string& soc = "910b1", const std::string& key = "0") {
  return fmt::format("{},{},64,64,ok,{},{},{}\n", soc, m, key, base_m, time);
}

std::string operator_record(const std::string& shape, const std::string& fields) {
  return fmt::format(R"({{"schema": 1, "tiler": 1, "op": "Add", "soc": "Ascend910B1", "request": {{}}, "status": "ok",
      "inputs": [{{"shape": [{}]}}], "tiling_data": "00", "tiling_fields": {}}})",
                     shape, fields);
}

}  // namespace

TEST_CASE("rows pair by request, whatever their order and spelling") {
  const Compared result = compare(
      kHeader + row(1, 16, 1) + row(2, 16, 1) + row(2, 32, 2),
      "dtype,org_m," + kHeader + "half,2," + row(2, 32, 2, "Ascend910B") + ",," + row(2, 16, 1) + ",," + row(1, 16, 1));
  CHECK(result.text == "3 same, 0 changed, 0 removed, 0 added\n");
  CHECK(!result.summary.fails());
}

TEST_CASE("changed, removed and added requests are named") {
  const Compared result = compare(kHeader + row(1, 16, 10) + row(2, 16, 1), kHeader + row(3, 16, 1) + row(1, 32, 12));
  CHECK(result.text ==
        "changed: soc=Ascend910B1 m=1 n=64 k=64 dtype_a=float16 dtype_b=float16\n"
        "  tiling.baseM  16 -> 32\n"
        "  estimate      10 us -> 12 us (+20.0%)\n"
        "removed: soc=Ascend910B1 m=2 n=64 k=64 dtype_a=float16 dtype_b=float16\n"
        "added: soc=Ascend910B1 m=3 n=64 k=64 dtype_a=float16 dtype_b=float16\n"
        "\n0 same, 1 changed, 1 removed, 1 added\n");
  CHECK(result.summary.fails());
}

TEST_CASE("a 64-bit key is compared and printed exactly") {
  const std::string text = compare(kHeader + row(1, 16, 1, "910b1", "10000000000000000021"),
                                   kHeader + row(1, 16, 1, "910b1", "10000000000000000022"), {}, "json")
                               .text;
  CHECK_THAT(to_json(parse_json(text, "diff")),
             has(R"("tiling_key":{"old":10000000000000000021,"new":10000000000000000022})"));
}

TEST_CASE("a limit fails only a regression") {
  const auto fails = [](const std::string& after) {
    return compare(kHeader + row(1, 16, 100), kHeader + after, {.max_slowdown = 5}).summary.fails();
  };
  CHECK(!fails(row(1, 32, 105)));
  CHECK(!fails(row(1, 32, 50) + row(2, 16, 1)));
  CHECK(fails(""));
  CHECK(fails(row(1, 16, 105.1)));
  CHECK(fails("910b1,1,64,64,failed,,,\n"));
  CHECK(parse_percentage("2.5%") == 2.5);
  CHECK(parse_percentage("5") == 5);
  CHECK_THROWS_WITH(parse_percentage("0.05"), has("write 5% or 0.05%"));
  CHECK_THROWS_WITH(parse_percentage("-1%"), has("negative"));
}

TEST_CASE("ignoring a key pairs across it, and ignoring a result passes over it") {
  const std::string before = kHeader + row(1, 16, 1), after = kHeader + row(1, 32, 2, "910b3");
  CHECK_THAT(compare(before, after).text, has("no request is in both files"));
  CHECK(compare(before, after, {.ignored = {"soc"}}).summary.counts[DifferenceKind::changed] == 1);
  CHECK(!compare(before, after, {.ignored = {"soc", "baseM", "estimate"}}).summary.differs());
  CHECK_THROWS_WITH(compare(before, after, {.ignored = {"sco"}}), has("did you mean soc"));
}

TEST_CASE("another revision is a note, not a difference") {
  const Compared result = compare("tiler," + kHeader + "1," + row(1, 16, 1), "tiler," + kHeader + "2," + row(1, 16, 1));
  CHECK(!result.summary.differs());
  CHECK_THAT(result.text, has("revision went from 1 to 2"));
}

TEST_CASE("a field that one side lacks is unknown, and logs get an estimate") {
  const std::string log = "tiling.M = 1\ntiling.N = 64\ntiling.Ka = 64\ntiling.Kb = 64\n";
  const Compared same = compare(log + "tiling.baseM = 16\n", kHeader + row(1, 16, 1));
  CHECK(!same.summary.differs());
  CHECK_THAT(same.text, has("not compared where only one side has them"));

  const Compared broken = compare(log + "tiling.baseK = 16\n", log + "tiling.baseK = 17\n", {.max_slowdown = 1000});
  CHECK_THAT(broken.text, has("ok -> failed") && has("16 -> 17") && has("estimate"));
  CHECK(broken.summary.fails());
}

TEST_CASE("an operator's records pair by their inputs and differ field by field") {
  const std::string other = operator_record("4", R"({"rows": 1})");
  const std::string text = compare(operator_record("8", R"({"rows": 8, "parts": [{"size": 1}], "gone": 1})") + other,
                                   other + operator_record("8", R"({"rows": 8, "parts": [{"size": 2}]})"))
                               .text;
  CHECK(text ==
        "changed: op=Add soc=Ascend910B1 inputs[0].shape=8\n"
        "  tiling_fields.parts[0].size  1 -> 2\n"
        "  tiling_fields.gone           1 -> (none)\n"
        "\n1 same, 1 changed, 0 removed, 0 added\n");
}

TEST_CASE("text from the files stays text in Markdown") {
  const std::string text = compare("who," + kHeader + "a," + row(1, 16, 1),
                                   "who," + kHeader + "<b>|[x](y)_," + row(1, 16, 1), {}, "markdown")
                               .text;
  CHECK_THAT(text, has(R"(who a -> &lt;b>\|\[x\](y)\_ |)"));
}

TEST_CASE("a row that cannot be read is trouble, with its place") {
  CHECK_THROWS_WITH(compare(kHeader, kHeader + "910b1,x,1,1,ok,0,16,1\n"), has("new:2: m: 'x'"));
}

TEST_CASE("a strict gate also fails what is suspect, and a lax one says that it would") {
  const std::string header = "soc,m,n,k,status,baseM,estimate.time_us,findings\n";
  const std::string clean = "910b1,1,64,64,ok,16,10,\n", warned = "910b1,1,64,64,ok,16,9,warning [grid]: idle\n";
  const auto call = [](int k) {
    return fmt::format(
        R"({{"tiler": 1, "op": "Mine", "status": "ok", "inputs": {{"x": "float16:8"}}, "estimate": {{"time_us": 9}}, "request": {{"m": 8, "n": 8, "k": {}}}}})",
        k);
  };
  const std::string launched = "block_dim," + header, many = "20," + clean, few = "10," + clean;
  for (const auto& [before, after, reason] :
       {std::tuple{header + clean, header + warned, "a new finding"},
        {header + clean, header + clean + "910b1,2,64,64,failed,,,\n", "new, and not ok"},
        {call(64), call(32), "another matmul"},
        {launched + many, launched + few, "fewer cores"}}) {
    CAPTURE(after);
    const Compared lax = compare(before, after, {.max_slowdown = 5}),
                   strict = compare(before, after, {.max_slowdown = 5, .strict = true});
    CHECK(!lax.summary.fails());
    CHECK_THAT(lax.text, has("--strict would fail 1 of these"));
    CHECK(strict.summary.regressions == 1);
    CHECK_THAT(strict.text, has("regressed: ") && has(reason));
  }
  CHECK(!compare(header + warned, header + clean, {.max_slowdown = 20, .strict = true}).summary.fails());
}
