#include <set>

#include "matmul/replay_cases.hpp"
#include "matmul/requests.hpp"
#include "tilingcalc/matmul/check/check.hpp"
#include "tilingcalc/matmul/nearest.hpp"

using namespace tilingcalc;

namespace {

constexpr Severity kError = Severity::error, kWarning = Severity::warning;

// A legal tiling, and an edit that breaks one rule and no other.
struct Case {
  std::string rule;
  Severity severity;
  std::string request, legal, edit, message;
};

const std::string kSquare = "m=512 n=512 k=1024 ";
const std::string kUsual =
    "usedCoreNum=4 singleCoreM=256 singleCoreN=256 baseM=128 baseN=128 baseK=64 stepKa=4 stepKb=4 depthA1=8 depthB1=8 ";
const std::string kSmall = "baseM=64 baseN=64 baseK=64 ";
const std::string kMx = "soc=950 mx dtype=e4m3 ";

const std::vector<Case> kCases{
    {"range", kError, kSquare, kUsual, "stepM=0", "stepM is 0 but must be positive"},
    {"range", kError, kSquare, kUsual, "dbL0C=3", "dbL0C is 3 but must be 1 or 2"},
    {"range", kError, kSquare, kUsual, "baseM=-16,depthB1=0,iterateOrder=2", "iterateOrder is 2"},
    {"echo", kError, kSquare, kUsual, "Kb=512", "Kb is 512 but the request has 1024"},
    {"echo", kError, kSquare + "bias=0", kUsual, "isBias=1", "isBias is 1"},
    {"cores", kError, kSquare + "cores=4", kUsual, "usedCoreNum=8,singleCoreM=128", "exceeds the 4 cores"},
    {"grid", kWarning, kSquare, kUsual, "usedCoreNum=6", "leave 2 of usedCoreNum 6 idle"},
    {"grid", kWarning, kSquare, kUsual, "usedCoreNum=3", "the kernel must loop"},
    {"split-k", kWarning, kSquare, kUsual, "singleCoreK=512,usedCoreNum=8", "splits K = 1024"},
    {"pin", kError, kSquare + "base_m=128", kUsual, "baseM=64", "pinned to 128"},
    {"pin", kError, kSquare + "traverse=m", kUsual, "iterateOrder=1", "pins it to 0"},
    {"base-align", kError, kSquare, kUsual, "baseN=100", "baseN 100 is not a multiple of 16"},
    {"base-align", kWarning, kSquare + "dtype=fp32", kSmall, "baseK=24", "baseK 24 is not a multiple of 16"},
    {"base-align", kWarning, "m=40 n=64 k=64", kSmall, "baseM=40", "baseM 40"},
    {"inner-align", kError, kSquare + "dtype=int8 format_b=nz", kUsual, "baseN=48", "multiple of 32"},
    {"inner-align", kWarning, kSquare + "dtype=int8", kUsual, "baseN=48", "multiple of 32"},
    {"fp32-k8", kWarning, kSquare + "dtype=fp32 trans_b", kUsual + "baseK=16", "baseK=8", "stepKb is 4"},
    {"window", kError, "soc=310p m=16 n=16 k=32800 format_a=nz format_b=nz", "baseM=16 baseN=16 baseK=16",
     "stepKb=1025,depthB1=1025", "16400 stored rows"},
    {"mmad", kError, "m=16 n=16 k=8192 dtype=int8 trans_b", "baseM=16 baseN=16 baseK=4064", "baseK=4096", "4095"},
    {"nz-align", kWarning, kSquare + "format_a=nz", kUsual, "singleCoreM=260", "cuts NZ fractals"},
    {"int4-even", kError, kSquare + "dtype=int4", kUsual, "singleCoreN=257", "singleCoreN 257 is odd"},
    {"l0a", kError, kSquare, "baseM=256 baseN=64 baseK=128", "dbL0A=2", "131072 with dbL0A 2"},
    {"l0b", kError, kSquare + "dtype=int8", "baseM=64 baseN=256 baseK=256", "baseK=512",
     "131072 bytes a buffer, but L0B has 65536"},
    {"l0c", kError, kSquare, kUsual + "baseN=256", "dbL0C=2", "L0C has 131072"},
    {"bias-table", kError, kSquare + "bias", kSmall, "baseN=272", "1088 bytes"},
    {"l1", kError, kSquare, kUsual, "stepKa=16,depthA1=32", "A 524288 + B 131072"},
    {"l1", kWarning, kSquare, kUsual + "baseN=256", "stepKa=8,depthA1=16", "reserved for mix mode"},
    {"ub", kError, kSquare, kUsual, "shareUbSize=300000", "shareUbSize is 300000"},
    {"ub-trans", kWarning, kSquare + "soc=310p", kSmall, "transLength=200000", "twice transLength"},
    {"depth", kError, kSquare, kUsual, "depthB1=6", "depthB1 6 is not 1 or 2 times"},
    {"depth", kWarning, kSquare, kUsual, "depthA1=12", "depthA1 12"},
    {"step-mn", kError, kSquare, kUsual, "stepN=2", "stepN is 2"},
    {"k-loops", kWarning, kSquare, kUsual, "stepKa=3,depthA1=6,stepKb=1,depthB1=2", "6 loads of A"},
    {"k-steps", kError, "m=512 n=512 k=448", kUsual, "stepKa=5,depthA1=5", "neither divides the other"},
    {"request", kWarning, "m=128 n=128 k=1024 pos_c=vecin ub_size=32768", kSmall, "baseM=128,baseN=128", "UB holds"},
    {"request", kWarning, kSquare + "sparse dtype=int8 trans_b", kSmall, "baseK=32", "a sparse B needs baseK"},
    {"request", kWarning, kSquare + kMx, kSmall, "baseK=96", "MX needs baseK"},
    {"request", kWarning, kSquare + kMx, kSmall, "mxTypePara=1", "a factor of 0"},
    {"request", kWarning, "m=128 n=128 k=64 schedule=outer", kSmall + "stepN=2 depthB1=2", "stepN=1", "needs stepN"},
    {"request", kWarning, "m=64 n=128 k=64 schedule=nbuffer33", kSmall, "baseM=16", "at most 3 x 3"},
    {"request", kWarning, "m=256 n=64 k=256 batch=4 batch_layout=bsngd", kSmall + "singleCoreM=64 usedCoreNum=4",
     "singleCoreM=256", "all matrices of a batch"},
};

Checked checked_with(const Request& request, const Tiling& tiling, const std::vector<Edit>& edits) {
  Record record{.request = request};
  record.tiling = tiling;
  return check_tiling(record, {.edits = edits});
}

// What a user does with a suggestion: request keys become flags, and fields --set.
Checked after_following(const Record& record, const std::vector<Change>& way) {
  if (find_field(way.front().name) == std::nullopt)
    return checked_with(changed(record.request, way), *record.tiling, {});
  std::vector<Edit> edits;
  edits.reserve(way.size());
  for (const Change& change : way) edits.push_back(parse_edits(change.name + "=" + change.value).at(0));
  return checked_with(record.request, *record.tiling, edits);
}

}  // namespace

TEST_CASE("an edit of a legal tiling breaks just its rule, and each way out mends it") {
  for (const Case& c : kCases) {
    INFO(c.rule << ": " << c.request << " | " << c.edit);
    const Request request = parse_request(c.request);
    const Problem problem = test::problem_of(c.request);
    Tiling legal = test::tiling_of(problem, c.legal);
    derive_fields(problem, legal);
    CHECK(checked_with(request, legal, {}).record.findings.empty());

    const Record broken = checked_with(request, legal, parse_edits(c.edit)).record;
    REQUIRE(broken.findings.size() == 1);
    const Finding& finding = broken.findings.front();
    CHECK(finding.rule == c.rule);
    CHECK(finding.severity == c.severity);
    CHECK_THAT(finding.message, has(c.message));
    CHECK(broken.status == (c.severity == kError ? Status::failed : Status::ok));
    CHECK(!finding.nearest.empty());
    for (const std::vector<Change>& way : finding.nearest) {
      INFO(way.front().name << "=" << way.front().value);
      CHECK(after_following(broken, way).record.findings.empty());
    }
  }
}

TEST_CASE("every rule has a case") {
  std::set<std::string_view> covered;
  for (const Case& c : kCases) covered.insert(c.rule);
  for (const Rule& rule : tiling_rules()) CHECK(covered.contains(rule.id));
}

TEST_CASE("a request's own faults are warnings for someone else's tiling") {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"dtype=int32", "does not multiply int32"},
      {"dtype_c=int32", "dtype_c is int32"},
      {"pos_c=a1", "pos_c is A1"},
      {"format_b=column_major", "format_b is COLUMN_MAJOR"},
      {"format_a=vector", "a VECTOR A has M = 1"},
      {"dtype=int4 trans_a", "cannot transpose"},
      {"dtype=int4 org_n=65", "must be even"},
      {"format_a=nz org_m=70", "an NZ A needs M"},
      {"soc=310p org_n=65", "a multiple of 32 bytes"},
      {"split_k bias", "cannot go with a bias"},
      {"hf32", "hf32 is for float32"},
      {"sparse", "sparse needs int8"},
      {"format_scale_a=nz", "scales only with mx"},
      {"soc=310p schedule=nbuffer33", "schedule is nbuffer33"},
      {"batch_a=2 batch_b=3", "one must divide the other"}};
  for (const auto& [settings, message] : faults) {
    INFO(settings);
    const std::string request = "m=64 n=64 k=64 " + settings;
    const Tiling tiling = test::tiling_of(test::problem_of(request), kSmall);
    const Record record = checked_with(parse_request(request), tiling, {}).record;
    REQUIRE(!record.findings.empty());
    CHECK(record.findings[0].rule == "request");
    CHECK_THAT(record.findings[0].message, has(message));
    CHECK(record.status == Status::ok);
  }
}
