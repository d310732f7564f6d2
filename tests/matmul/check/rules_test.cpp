#include <set>

#include "matmul/replay_cases.hpp"
#include "matmul/requests.hpp"
#include "tilingcalc/matmul/review/given.hpp"
#include "tilingcalc/matmul/rules/nearest.hpp"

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
    {"split-k", kError, kSquare + "bias", kUsual, "singleCoreK=512,usedCoreNum=8", "every part would add the bias"},
    {"split-k", kWarning, kSquare + "bias deterministic", kUsual, "singleCoreK=512,usedCoreNum=8", "splits K = 1024"},
    {"pin", kError, kSquare + "base_m=128", kUsual, "baseM=64", "pinned to 128"},
    {"pin", kError, kSquare + "traverse=m", kUsual, "iterateOrder=1", "pins it to 0"},
    {"base-align", kError, kSquare, kUsual, "baseN=100", "baseN 100 is not a multiple of 16"},
    {"base-align", kWarning, kSquare + "dtype=fp32", kSmall, "baseK=24", "baseK 24 is not a multiple of 16"},
    {"base-align", kError, "m=40 n=64 k=64", kSmall, "baseM=40", "overruns its slot in L1"},
    {"base-align", kWarning, "m=40 n=64 k=64 dtype=fp32", kSmall, "baseM=40", "baseM 40"},
    {"inner-align", kError, kSquare + "dtype=int8 format_b=nz", kUsual, "baseN=48", "multiple of 32"},
    {"inner-align", kWarning, kSquare + "dtype=int8", kUsual, "baseN=48", "multiple of 32"},
    {"fp32-k8", kWarning, kSquare + "dtype=fp32 trans_b", kUsual + "baseK=16", "baseK=8", "stepKb is 4"},
    {"window", kError, "soc=310p m=16 n=16 k=32800 format_a=nz format_b=nz", "baseM=16 baseN=16 baseK=16",
     "stepKb=1025,depthB1=1025", "16400 stored rows"},
    {"mmad", kError, "m=16 n=16 k=8192 dtype=int8 trans_b", "baseM=16 baseN=16 baseK=4064", "baseK=4096", "4095"},
    {"nz-align", kError, kSquare + "format_b=nz", kUsual, "singleCoreN=260", "cuts NZ fractals of B:"},
    {"nz-align", kError, kSquare + "format_c=nz", kUsual, "singleCoreN=260", "cuts NZ fractals of C:"},
    {"nz-align", kWarning, kSquare + "soc=310p format_a=nz", kUsual, "singleCoreM=260", "cuts NZ fractals"},
    {"int4-even", kError, kSquare + "dtype=int4", kUsual, "singleCoreN=257",
     "257 is odd, which cuts a byte of the 4-bit B in two"},
    {"l0a", kError, kSquare, "baseM=256 baseN=64 baseK=128 dbL0B=2", "dbL0A=2", "131072 with dbL0A 2"},
    {"l0a", kWarning, kSquare, "baseM=256 baseN=64 baseK=128", "dbL0A=2", "leaves both single"},
    {"l0b", kError, kSquare + "dtype=int8", "baseM=64 baseN=256 baseK=256", "baseK=512",
     "131072 bytes a buffer, but L0B has 65536"},
    {"l0c", kError, kSquare, kUsual + "baseN=256", "dbL0C=2", "L0C has 131072"},
    {"bias-table", kError, kSquare + "bias", kSmall, "baseN=272", "1088 bytes"},
    {"l1", kError, kSquare, kUsual, "stepKa=16,depthA1=32", "A 524288 + B 131072"},
    {"l1", kWarning, kSquare, kUsual + "baseN=256", "stepKa=8,depthA1=16", "reserved for mix mode"},
    {"ub", kError, kSquare, kUsual, "shareUbSize=300000", "shareUbSize is 300000"},
    {"ub-trans", kWarning, kSquare + "soc=310p", kSmall, "transLength=200000", "twice transLength"},
    {"ub-trans", kError, kSquare + "soc=310p dtype=int8 dtype_c=int8 trans_b dequant=scalar", kSmall,
     "transLength=200000", "twice transLength"},
    {"depth", kError, kSquare, kUsual, "depthB1=6", "depthB1 6 is not 1 or 2 times"},
    {"depth", kWarning, kSquare, kUsual, "depthA1=12", "depthA1 12"},
    {"depth", kWarning, kSquare + "soc=310p", kUsual, "depthB1=6", "depthB1 6"},
    {"step-mn", kError, kSquare, kUsual, "stepN=2", "stepN is 2"},
    {"k-loops", kWarning, kSquare, kUsual, "stepKa=3,depthA1=6,stepKb=1,depthB1=2", "6 loads of A"},
    {"k-steps", kError, "m=512 n=512 k=448", kUsual, "stepKa=5,depthA1=5", "neither divides the other"},
    {"request", kError, "m=128 n=128 k=1024 pos_c=vecin ub_size=32768", kSmall, "baseM=128,baseN=128",
     "UB holds a base block of C"},
    {"request", kError, kSquare + "sparse dtype=int8 trans_b", kSmall, "baseK=32", "a sparse B needs baseK"},
    {"request", kError, kSquare + kMx, kSmall, "baseK=96", "MX needs baseK"},
    {"request", kError, kSquare + kMx, kSmall, "mxTypePara=1", "a factor of 0"},
    {"request", kWarning, "m=128 n=128 k=64 schedule=outer", kSmall + "stepN=2 depthB1=2", "stepN=1", "needs stepN"},
    {"request", kError, "m=64 n=128 k=64 schedule=nbuffer33", kSmall, "baseM=16", "at most 3 x 3"},
    {"request", kError, "m=256 n=64 k=256 batch=4 batch_layout=bsngd", kSmall + "singleCoreM=64 usedCoreNum=4",
     "singleCoreM=256", "all matrices of a batch"},
    {"request", kError, "m=128 n=128 k=64 schedule=outer template=norm", kSmall + "stepN=2 depthB1=2", "baseK=32",
     "to hold all of"},
    {"request", kError, "m=256 n=512 k=64 schedule=outer", kSmall + "stepN=2 depthB1=2", "baseM=128,baseN=256",
     "keeps 2 base blocks of C"},
    {"split-k-quant", kError, "m=64 n=128 k=32768 dtype=int8 dtype_c=int8 dequant=tensor split_k", kSmall,
     "singleCoreK=16384,usedCoreNum=2", "rounded and saturated to int8"},
    {"vector-ub", kError, kSquare + "dtype=int8 dtype_c=bf16 per_token ub_size=40000", "baseM=16 baseN=32 baseK=64",
     "baseM=32,baseN=1024", "a vector core dequantises"},

    // Requests on which the vendor's kernel was seen to go wrong.
    {"int8-step-n", kError, "m=348 n=403 k=1060 dtype=int8 trans_b",
     "baseM=64 baseN=64 baseK=128 stepKb=9 stepN=2 depthB1=18", "baseN=48", "reads them 64 apart"},
    {"gemv-l1", kError, "m=1 n=32000 k=4096 dtype=fp32 format_a=vector",
     "baseM=16 baseN=64 baseK=64 stepKa=64 depthA1=64", "depthA1=128", "whole blocks of baseM 16"},
    {"outer-l0", kError, "m=190 n=1408 k=191 template=norm schedule=outer cores=1",
     "baseM=80 baseN=80 baseK=192 stepN=2 depthB1=2", "baseM=96", "a half has 32768"},
    {"outer-l0", kError, "m=256 n=64 k=256 template=norm schedule=outer distribution=cyclic cores=2",
     "usedCoreNum=2 singleCoreM=128 baseM=128 baseN=64 baseK=256 stepN=2 depthB1=2", "usedCoreNum=1",
     "a half has 32768"},
    {"inner-align", kError, "m=1 n=17 k=17 dtype=int8 batch=2 batch_num=2", "baseM=16 baseN=32 baseK=32", "baseN=16",
     "multiple of 32"},
    {"l1-outer-bias", kError, "soc=950 m=6 n=171 k=11 template=norm schedule=outer bias",
     "baseM=96 baseN=80 baseK=16 stepM=2 stepN=3 stepKa=37 stepKb=9 depthA1=74 depthB1=27", "depthA1=148",
     "each with a bias row"},
    {"nd-align-cut", kError, "m=16 n=112 k=17 trans_b dtype_c=fp16 format_c=nd_align cores=2",
     kSmall + "usedCoreNum=2 singleCoreN=64", "singleCoreN=56", "over the next core's columns"},
    {"mx-l0c", kError, kMx + "m=1024 n=16 k=256 cores=1", "baseM=512 baseN=32 baseK=64 dbL0C=2", "baseN=16",
     "writes 512 x 32"},
    {"mx-split-k", kError, kMx + "m=16 n=16 k=96 trans_b split_k", kSmall + "usedCoreNum=2 singleCoreK=64",
     "singleCoreK=48", "starts a part at K = 48"},
    {"mx-factor", kError, kMx + "m=144 n=16 k=64 trans_b cores=1", "baseM=16 baseN=16 baseK=64 stepM=2 depthA1=4",
     "mxTypePara=16908545", "misindexes A's scales"},
    {"mx-norm-scale", kError, kMx + "m=64 n=16 k=128 trans_b template=norm cores=1",
     "baseM=16 baseN=16 baseK=64 stepM=2 depthA1=4 iterateOrder=1", "depthA1=2", "by stepN 1"},
    {"batch-num", kError, "m=512 n=512 k=128 batch=32 batch_num=1", kSmall, "BatchNum=0", "L1 buffers empty"},
    {"batch-l1", kError, "m=256 n=256 k=128 batch=32 batch_num=2", kSmall, "BatchNum=32", "BatchNum 32 matrices"},
    {"batch-cut", kError, "m=16 n=48 k=8 dtype=fp32 trans_b batch=3 batch_num=3", kSmall,
     "singleCoreN=16,usedCoreNum=3", "the distance between matrices"},
    {"batch-cut", kError, "m=16 n=48 k=8 batch=3 batch_num=1", kSmall, "singleCoreN=16,usedCoreNum=3", "the row pitch"},
    {"batch-cut", kError, "m=16 n=48 k=32 org_ka=64 batch=4 batch_layout=bsngd batch_num=1", kSmall + "BatchNum=1",
     "BatchNum=2", "part of a larger matrix"},
    {"batch-int8-k", kError, "m=16 n=16 k=112 dtype=int8 batch=3 batch_num=2 cores=2", kSmall, "BatchNum=3",
     "to 112 when it copies and to 128"},
    {"batch-stride", kError, "m=1024 n=53 k=57 dtype=int8 trans_b batch=4 batch_num=2 cores=2", kSmall, "BatchNum=4",
     "65536 elements"},
    {"310p-c32", kError, "soc=310p m=16 n=48 k=16 trans_b", kSmall, "singleCoreN=24,usedCoreNum=2", "is 24 wide"},
    {"310p-c16", kError, "soc=310p m=16 n=16 k=64 trans_b dtype_c=fp16", kSmall, "singleCoreN=8,usedCoreNum=2",
     "is 8 wide"},
    {"310p-c8", kError, "soc=310p m=16 n=32 k=32 dtype=int8 trans_b dtype_c=int8 dequant=scalar", kSmall,
     "singleCoreN=16,usedCoreNum=2", "stores 32 columns"},
    {"310p-int8-b", kError, "soc=310p m=16 n=16 k=64 dtype=int8 cores=1", "baseM=16 baseN=32 baseK=32", "baseK=64",
     "squares of 32"},
    {"310p-ub", kError, "soc=310p m=32 n=32 k=4096 dtype=int8 format_b=nz cores=1",
     "baseM=32 baseN=32 baseK=1024 stepKb=2 depthB1=2", "stepKb=4,depthB1=4,transLength=0", "266240 bytes"},

    // Requests on which only its debug build aborts.
    {"outer-empty-copy", kWarning, "m=1 n=16 k=1 dtype=int8 schedule=outer",
     "baseM=16 baseN=32 baseK=32 stepN=2 depthB1=2", "baseN=16", "second copy is empty"},
    {"batch-bias", kWarning, "m=21 n=48 k=8 trans_b bias batch=2 batch_num=1 cores=5",
     kSmall + "usedCoreNum=2 singleCoreN=24", "singleCoreN=32", "reads past the bias"},
    {"k-loops-tail", kWarning, "m=256 n=199 k=30000 trans_a trans_b dtype_c=fp16 split_k",
     kSmall + "usedCoreNum=2 singleCoreK=15200 stepKa=2 depthA1=2", "singleCoreK=15232", "the last part's 231 blocks"},
    {"nbuf-tail", kWarning, "m=64 n=64 k=5392 dtype=fp32 trans_a trans_b split_k schedule=nbuffer33",
     "baseM=64 baseN=64 baseK=128 usedCoreNum=22 singleCoreK=250 stepKa=2 stepKb=2 depthA1=2 depthB1=2",
     "singleCoreK=256", "has 1 blocks"},
    {"l1-top", kWarning, "m=4096 n=4096 k=4096 l1_size=524288",
     kSmall + "baseM=128 baseN=256 stepKa=4 stepKb=4 depthA1=8 depthB1=8", "stepKa=8,depthA1=16",
     "aborts above 524160"},
    {"l1-scales", kWarning, "soc=950 m=256 n=1904 k=4096 dtype=e4m3 template=norm split_k",
     "baseM=256 baseN=256 baseK=128 depthA1=8 depthB1=4", "depthB1=8", "2048 bytes of column scales"},
    {"gemv16-l1", kWarning, "soc=950 m=1 n=1056 k=6656 format_a=vector format_b=nz trans_b split_k cores=2",
     "baseM=32 baseN=64 baseK=256 stepKa=26 depthA1=26", "depthA1=52", "counts baseM 32 rows"},
    {"bias16", kWarning, "m=16 n=16 k=16 format_b=nz bias dtype_bias=fp16 dtype_c=fp16", kSmall, "baseN=16",
     "32 do not fit baseN 16"},
};

Checked checked_with(const Request& request, const Tiling& tiling, const std::vector<Edit>& edits) {
  Record record{.request = request};
  record.tiling = tiling;
  return review(submit_given(record, {.edits = edits}));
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
    for (const Finding& finding : checked_with(request, legal, {}).record.findings) FAIL_CHECK(finding.message);

    const Record broken = checked_with(request, legal, parse_edits(c.edit)).record;
    for (const Finding& finding : broken.findings) UNSCOPED_INFO(finding.rule << ": " << finding.message);
    CHECK(broken.findings.size() == 1);
    if (broken.findings.empty()) continue;
    CHECK(admits(problem, legal));
    CHECK(!admits(problem, *broken.tiling));
    CHECK(admits(problem, *broken.tiling, breaks_of(problem, *broken.tiling)) == (c.severity == kWarning));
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

TEST_CASE("what the kernel is known to take draws no finding") {
  const std::vector<std::pair<std::string, std::string>> tilings{
      {kSquare + "template=norm", kUsual + "depthA1=5 depthB1=3"},
      {kSquare + "format_a=nz", kUsual + "singleCoreM=260"},
      {kSquare + "format_c=nz", kUsual + "singleCoreM=260"},
      {"m=512 n=512 k=128 batch=32", kSmall},
      {"m=64 n=96 k=64 dtype=int8 trans_b schedule=outer", "baseM=64 baseN=48 baseK=64 stepN=2 depthB1=2"}};
  for (const auto& [request, fields] : tilings) {
    INFO(request << " | " << fields);
    const Tiling tiling = test::tiling_of(test::problem_of(request), fields);
    CHECK(checked_with(parse_request(request), tiling, {}).record.findings.empty());
  }
}

TEST_CASE("our choice for the request of each case keeps every rule") {
  for (const Case& c : kCases) {
    INFO(c.request);
    const Problem problem = test::problem_of(c.request);
    CHECK(breaks_of(problem, solve(problem).best.value().tiling).none());
  }
}

TEST_CASE("a way out of one error leaves none of the others") {
  const std::vector<Edit> edits = parse_edits("depthB1=6,baseN=100,usedCoreNum=99");
  const Tiling legal = test::tiling_of(test::problem_of(kSquare), kUsual);
  const Record broken = checked_with(parse_request(kSquare), legal, edits).record;
  REQUIRE(broken.findings.size() >= 3);
  for (const Finding& finding : broken.findings) {
    INFO(finding.message);
    CHECK(!finding.nearest.empty());
    for (const std::vector<Change>& way : finding.nearest)
      CHECK(after_following(broken, way).record.status == Status::ok);
  }
}

TEST_CASE("a wrong C that no tiling avoids leaves no tiling, and a change of the request that has one") {
  const std::string settings = "soc=310p m=16 n=24 k=16 trans_b cores=1";
  const Problem problem = test::problem_of(settings);
  const Answer answer = solve(problem);
  REQUIRE(!answer.best);
  REQUIRE(answer.findings.size() == 1);
  CHECK(answer.findings[0].rule == "310p-c32");
  CHECK_THAT(answer.findings[0].message, has("pad N to 32"));
  CHECK(std::ranges::count(nearest_requests(parse_request(settings), problem.chip), std::vector<Change>{{"n", "32"}}) ==
        1);
}

TEST_CASE("a way out of several changes leaves the types of A and B alone when they work") {
  for (const char* settings : {"soc=310b m=64 n=1000 k=250 dtype=int8 format_c=nd_align base_m=512",
                               "soc=950 m=1 n=17 k=250 dtype=int8 format_a=nz trans_b base_n=256 groups=4"}) {
    INFO(settings);
    const auto way = nearest_requests(parse_request(settings), test::problem_of(settings).chip).at(0);
    CHECK(way.size() == 2);
    CHECK(std::ranges::none_of(way, [](const Change& change) { return change.name.starts_with("dtype"); }));
  }
}

TEST_CASE("a way out that changes the chip comes last") {
  const std::string settings = "soc=910b m=64 n=64 k=64 dtype=int8 dtype_c=bf16";
  const auto ways = nearest_requests(parse_request(settings), test::problem_of(settings).chip);
  REQUIRE(ways.size() > 1);
  for (const std::vector<Change>& way : ways) CHECK((way.front().name == "soc") == (&way == &ways.back()));
}

TEST_CASE("BatchNum 0 is an error for IterateBatch, and not for a loop over the matrices") {
  const std::string batch = "m=64 n=64 k=64 batch=4 ";
  const Tiling tiling = test::tiling_of(test::problem_of(batch), kSmall);
  CHECK(judge(test::problem_of(batch), tiling).findings.empty());
  CHECK(judge(test::problem_of(batch + "iterate_batch"), tiling).findings.at(0).rule == "batch-num");
}

TEST_CASE("an operand in UB means mix mode where the vector cores are separate") {
  for (const std::string operand : {"pos_a=vecout", "pos_b=veccalc", "pos_c=vecin", "bias pos_bias=vecout"}) {
    INFO(operand);
    const std::string request = kSquare + operand;
    const Problem problem = test::problem_of(request + " soc=910b3 mode=cube");
    CHECK(problem.mode == Mode::mix);
    CHECK(problem.cores == 40);
    CHECK(test::problem_of(request + " soc=310p").mode == Mode::cube);
  }
  CHECK(test::problem_of(kSquare + "pos_bias=vecout").mode == Mode::cube);
}

TEST_CASE("parts of K are never added up in an 8-bit C, and in a 16-bit one with a note") {
  const std::string skinny = "soc=910b3 m=64 n=128 k=32768 split_k ";
  const auto parts = [](const Problem& problem) {
    return blocks_along(problem, solve(problem).best.value().tiling, Axis::k);
  };
  CHECK(parts(test::problem_of(skinny + "dtype=int8 dtype_c=int8 dequant=tensor")) == 1);
  CHECK(parts(test::problem_of(skinny + "dtype=int8 dtype_c=int8 dequant=tensor deterministic")) > 1);

  const Problem half = test::problem_of(skinny + "dtype_c=fp16");
  CHECK(notes_on(half, test::tiling_of(half, kSmall)).empty());
  CHECK_THAT(notes_on(half, test::tiling_of(half, kSmall + "singleCoreK=8192")).at(0),
             has("4 parts of K is rounded to float16") && has("--deterministic"));
}

TEST_CASE("every rule has a case") {
  std::set<std::string_view> covered;
  for (const Case& c : kCases) covered.insert(c.rule);
  for (const Rule& rule : tiling_rules()) CHECK(covered.contains(rule.id));
}

TEST_CASE("a request's own faults are errors in someone else's tiling") {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"dtype=int32", "does not multiply int32"},
      {"dtype_c=int32", "dtype_c is int32"},
      {"pos_c=a1", "pos_c is A1"},
      {"format_b=column_major", "format_b is COLUMN_MAJOR"},
      {"format_a=vector", "a VECTOR A has M = 1"},
      {"dtype=int4 trans_a", "cannot transpose"},
      {"dtype=int4 org_n=65", "must be even"},
      {"soc=310p org_n=65", "a multiple of 32 bytes"},
      {"sparse", "sparse needs int8"},
      {"soc=310p schedule=nbuffer33", "schedule is nbuffer33"},
      {"schedule=outer mode=mix", "the outer product needs cube mode"},
      {"schedule=outer pos_c=vecin", "the outer product needs cube mode"},
      {"batch_a=2 batch_b=3", "one must divide the other"}};
  for (const auto& [settings, message] : faults) {
    INFO(settings);
    const std::string request = "m=64 n=64 k=64 " + settings;
    const Tiling tiling = test::tiling_of(test::problem_of(request), kSmall);
    const Record record = checked_with(parse_request(request), tiling, {}).record;
    REQUIRE(!record.findings.empty());
    CHECK(record.findings[0].rule == "request");
    CHECK_THAT(record.findings[0].message, has(message));
    CHECK(record.status == Status::failed);
  }
}

TEST_CASE("what only GetTiling refuses is no fault of a tiling that runs right") {
  for (const std::string settings : {"split_k bias", "hf32", "format_scale_a=nz", "m=16 base_m=64"}) {
    INFO(settings);
    const std::string request = "m=64 n=64 k=64 " + settings;
    const Problem problem = test::problem_of(request);
    CHECK(solve(problem).findings.at(0).rule == "request");
    CHECK(checked_with(parse_request(request), test::tiling_of(problem, kSmall), {}).record.findings.empty());
  }
}
