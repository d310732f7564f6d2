#include <algorithm>
#include <cmath>

#include "matmul/replay_cases.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/matmul/model/estimate.hpp"
#include "tilingcalc/matmul/review/given.hpp"

using namespace tilingcalc;

namespace {

// Only the named fields are known.
Record record_with(std::string_view fields) {
  Record record;
  record.tiling.emplace();
  record.known = {};
  for (const Edit& edit : parse_edits(fields)) {
    (*record.tiling)[edit.field] = edit.value;
    record.known.insert(edit.field);
  }
  return record;
}

Checked check_tiling(const Record& record, const GivenOptions& options) {
  return review(submit_given(record, options), {.compares = true});
}

std::string assumed(const Checked& checked, std::string_view name) {
  const auto found = std::ranges::find(checked.assumed, name, &Change::name);
  return found == checked.assumed.end() ? "not assumed" : found->value;
}

const std::string kLogged =
    "M=1024,N=640,Ka=256,Kb=256,singleCoreM=512,singleCoreN=640,singleCoreK=256,baseM=256,baseN=128,baseK=64,"
    "depthB1=2,stepM=2,stepN=1,stepKa=4,stepKb=1,isBias=1,iterateOrder=0,shareUbSize=0,";

}  // namespace

TEST_CASE("a log's missing fields are unknown, and the nearest depth is the one that fits L1") {
  const Checked checked = check_tiling(record_with(kLogged + "depthA1=10"), {});
  REQUIRE(checked.record.findings.size() == 1);
  const Finding& finding = checked.record.findings[0];
  CHECK(finding.rule == "depth");
  CHECK(finding.nearest == std::vector<std::vector<Change>>{{{"depthA1", "8"}}, {{"template", "norm"}}});
  CHECK_THAT(finding.message, has("depthA1 16 would break l1"));
  CHECK(checked.unchecked == std::vector<std::string>{"cores", "grid", "l0a", "l0b", "l0c"});
  CHECK(assumed(checked, "usedCoreNum") == "2");
  CHECK(assumed(checked, "dbL0A") == "2");
  CHECK(assumed(checked, "dtype_a") == "float16");
  CHECK(assumed(checked, "bias") == "not assumed");
  CHECK(checked.record.request.get<bool>(Key::bias));
  CHECK(!checked.record.block_dim);
}

TEST_CASE("a double buffer is assumed only where it fits") {
  const Checked checked = check_tiling(record_with(kLogged + "depthA1=8,baseK=128"), {});
  CHECK(assumed(checked, "dbL0A") == "1");
  CHECK(assumed(checked, "dbL0B") == "2");
}

TEST_CASE("the file beats the flags, and the flags beat what its form implies") {
  Record record = record_with(kLogged + "depthA1=8");
  record.request = parse_request("dtype_a=bf16");
  const Checked checked = check_tiling(record, {parse_request("soc=910b4 dtype_a=int8 trans_b"),
                                                parse_request("soc=910b1 cores=24 distribution=cyclic")});
  CHECK(checked.record.soc == "Ascend910B4");
  CHECK(checked.record.request.text(Key::dtype_b) == "bfloat16");
  CHECK(assumed(checked, "dtype_b") == "bfloat16");
  CHECK(assumed(checked, "distribution") == "cyclic");
  CHECK(assumed(checked, "trans_b") == "not assumed");
}

TEST_CASE("the estimate is cyclic when blocks outnumber cores") {
  const Checked checked = check_tiling(record_with(kLogged + "depthA1=8,singleCoreN=128,usedCoreNum=4"), {});
  REQUIRE(checked.problem->is_cyclic());
  CHECK(checked.record.findings.at(0).rule == "grid");
  CHECK(checked.record.findings[0].nearest.at(0) == std::vector<Change>{{"distribution", "cyclic"}});
  CHECK(checked.record.estimate->time_us == estimate(*checked.problem, *checked.complete).time_us);
  CHECK(checked.record.status == Status::ok);
  CHECK(review(submit_given(checked.record), {.strict = true}).record.status == Status::failed);
}

TEST_CASE("sizes that follow from an edit follow, unless they are set too") {
  const Record record = record_with(kLogged + "depthA1=10,shareL1Size=1,shareL0CSize=7");
  const Tiling edited = *check_tiling(record, {.edits = parse_edits("depthA1=8")}).record.tiling;
  CHECK(edited.shareL1Size == (8 * 256 + 2 * 128) * 64 * 2 + 128 * 4);
  CHECK(edited.shareL0CSize == 7);
  CHECK(check_tiling(record, {.edits = parse_edits("depthA1=8,shareL1Size=5")}).record.tiling->shareL1Size == 5);
}

TEST_CASE("a bad edit names its cause") {
  CHECK_THROWS_WITH(parse_edits("depthA=8"), has("did you mean depthA1"));
  CHECK_THROWS_WITH(parse_edits("depthA1"), has("FIELD=VALUE"));
  CHECK_THROWS_WITH(parse_edits("dtype=int8"), has("use --dtype"));
  CHECK_THROWS_WITH(parse_edits("baseM=2147483648"), has("too large"));
}

TEST_CASE("a tiling without a shape is invalid") {
  const Record record = check_tiling(record_with("baseM=128,baseN=128"), {}).record;
  CHECK(record.status == Status::invalid);
  CHECK_THAT(record.findings.at(0).message, has("give --m"));
}

TEST_CASE("our own tilings pass, and any field values give findings") {
  constexpr std::array kValues{0, -1, INT32_MIN, INT32_MAX, INT32_MAX - 15, 1, 2, 16, 17, 4096, 1 << 20};
  std::mt19937_64 engine(5);
  tools::RandomRequests requests(11);
  int failed = 0;
  for (int i = 0; i < 1500; ++i) {
    Record record{.request = requests.next()};
    const Answer answer = solve(to_problem(record.request, target_of(record.request).chip));
    if (!answer.best) continue;
    INFO(tools::settings_text(record.request));
    record.tiling = answer.best->tiling;
    CHECK(check_tiling(record, {}).record.status == Status::ok);

    // Half of the cases stay positive, and so get past `range`.
    const size_t first = i % 2 == 0 ? 0 : 3;
    for (uint64_t left = 1 + engine() % 40; left > 0; --left) {
      const size_t pick = first + engine() % (kValues.size() - first);
      (*record.tiling)[kFields[engine() % kFields.size()]] = kValues[pick];
    }
    if (i % 3 == 0) record.known.bits &= engine();
    if (i % 5 == 0) record.request = {};
    INFO(test::chosen_fields_text(*record.tiling));
    const Record result = check_tiling(record, {}).record;
    CHECK((result.status == Status::ok) == (worst_of(result.findings) != Severity::error));
    if (result.estimate) CHECK((std::isfinite(result.estimate->time_us) && result.estimate->time_us > 0));
    failed += result.status == Status::failed ? 1 : 0;
  }
  CHECK(failed > 500);
}

TEST_CASE("the cores that have work are counted by the tiling's BatchNum, and not by the request's") {
  const auto lacks_cores = [](const std::string& batch_num, const std::string& fields) {
    Record record{.request = parse_request("m=64 n=64 k=64 batch=8 " + batch_num), .block_dim = 2};
    const Problem problem = to_problem(record.request, target_of(record.request).chip);
    record.tiling = test::tiling_of(problem, "usedCoreNum=8 " + fields);
    const std::vector<Finding> findings = check_tiling(record, {}).record.findings;
    return std::ranges::count(findings, "block-dim", &Finding::rule) != 0;
  };
  CHECK(lacks_cores("batch_num=4", "BatchNum=1"));
  CHECK(!lacks_cores("", "BatchNum=4"));
}
