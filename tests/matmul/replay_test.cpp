#include "tilingcalc/matmul/replay/replay.hpp"

#include <cmath>
#include <numeric>
#include <random>
#include <utility>

#include "replay_cases.hpp"
#include "requests.hpp"
#include "support/catch.hpp"
#include "tilingcalc/matmul/model/traffic.hpp"
#include "tilingcalc/matmul/problem/footprint.hpp"
#include "tilingcalc/matmul/replay/verify.hpp"
#include "tilingcalc/matmul/rules/rules.hpp"

using namespace tilingcalc;
using test::problem_of;
using test::tiling_of;

namespace {

constexpr ReplayLimits kCountOnly{.multiplications = 0};

// One core with 4 x 4 x 8 base blocks of 32 x 32 x 32, each 2 KiB.
constexpr std::string_view kSmallRequest = "m=128 n=128 k=256 cores=1 ";
constexpr double kBytesOfAnInput = 128 * 256 * 2;

Replay replay_of(const std::string& settings, const std::string& fields) {
  const Problem problem = problem_of(std::string(kSmallRequest) + settings);
  return replay(problem, tiling_of(problem, "baseM=32 baseN=32 baseK=32 " + fields));
}

bool has_plain_product(const Replay& replayed) {
  return replayed.result == ReplayResult::exact || replayed.result == ReplayResult::partial;
}

// The rules only warn of the 310P's int8 B, and of narrow blocks that are harmless when each is copied on its own.
bool is_known_to_fail(const Problem& problem, const Tiling& tiling) {
  return std::ranges::any_of(judge(problem, tiling).findings, [&](const Finding& finding) {
    return finding.rule == "310p-int8-b" || (finding.rule == "inner-align" && problem.iterates_batch());
  });
}

// How many times A and B are loaded.
std::pair<double, double> loads_of(const std::string& settings, const std::string& fields) {
  const Replay replayed = replay_of(settings, fields);
  INFO(replayed.fault);
  REQUIRE(has_plain_product(replayed));
  return {replayed.counts.to_l1[Side::a].bytes / kBytesOfAnInput,
          replayed.counts.to_l1[Side::b].bytes / kBytesOfAnInput};
}

}  // namespace

TEST_CASE("every chosen tiling, and any that keeps the rules, gives the exact product") {
  int exact = 0;
  const auto verify = [&](const Problem& problem, const Tiling& tiling) {
    if (is_known_to_fail(problem, tiling)) return;
    const Replay replayed = replay(problem, tiling);
    INFO(replayed.fault);
    CHECK(has_plain_product(replayed));
    // Counting skips repeats; multiplying takes every step.
    REQUIRE(replay(problem, tiling, kCountOnly).counts == replayed.counts);
    exact += replayed.result == ReplayResult::exact ? 1 : 0;
  };
  test::for_each_chosen(3, 256, 700, verify);
  CHECK(std::exchange(exact, 0) > 150);
  test::for_each_legal(5, 3000, verify);
  CHECK(exact > 100);
}

TEST_CASE("grouped requests with empty, short and uneven groups give the exact product") {
  std::mt19937 random(16);
  for (int i = 0; i < 150; ++i) {
    std::vector<int32_t> rows(1 + random() % 9);
    for (int32_t& count : rows)
      count = static_cast<int32_t>(random() % 3 == 0 ? 0 : 1 + random() % (random() % 2 == 0 ? 7 : 200));
    Request request = parse_request(
        std::array{"", "dtype=int8 dtype_c=bf16 per_token", "soc=950 trans_b bias", "format_b=nz cores=3"}[i % 4]);
    request.set(Key::m, std::accumulate(rows.begin(), rows.end(), 1)).set_counts(Key::group_rows, rows);
    request.set(Key::n, 32 * (1 + random() % 9)).set(Key::k, 1 + random() % 200);
    CAPTURE(tools::settings_text(request));
    const Problem problem = to_problem(request, target_of(request).chip);
    const Answer answer = solve(problem);
    REQUIRE(answer.best);
    CHECK(answer.findings.empty());
    // The vector cores' scaling is not replayed, but the product that they are given is.
    CHECK(replay(problem, answer.best->tiling).result ==
          (problem.vector.on ? ReplayResult::partial : ReplayResult::exact));
  }
}

TEST_CASE("chosen tilings of any size find room, and take the bytes that the footprint says") {
  test::for_each_chosen(4, limits::kMaxSize, 600, [&](const Problem& problem, const Tiling& tiling) {
    if (is_known_to_fail(problem, tiling)) return;
    const Replay replayed = replay(problem, tiling, kCountOnly);
    INFO(replayed.fault);
    CHECK(replayed.result == ReplayResult::counted);
    BufferBytes use = buffer_use(problem, tiling);
    // The footprint also counts room that the kernel never touches.
    if (problem.dequant != Dequant::tensor) use[Buffer::l1] -= l1_dequant_bytes(problem, tiling);
    if (problem.kernel_template == Template::norm && !problem.mx) use[Buffer::l0c] /= tiling.dbL0C;
    for (const Buffer buffer : {Buffer::l1, Buffer::l0c, Buffer::bt}) CHECK(replayed.reserved[buffer] == use[buffer]);
    if (tiling.dbL0A != tiling.dbL0B) return;
    for (const Buffer buffer : {Buffer::l0a, Buffer::l0b}) CHECK(replayed.reserved[buffer] == use[buffer]);
  });
}

TEST_CASE("the model's closed-form traffic equals the replay's count") {
  int compared = 0;
  const auto compare = [&](const Problem& problem, const Tiling& tiling) {
    if (is_known_to_fail(problem, tiling)) return;
    const ReplayCounts counts = replay(problem, tiling, kCountOnly).counts;
    const Traffic traffic = traffic_of(problem, tiling);
    for (const Side side : kSides) {
      // The model takes every batch for a plain Matmul in a loop.
      if (!problem.iterates_batch()) CHECK(counts.to_l1[side].bytes == traffic.to_l1[side]);
    }
    const auto in_gm = [](const auto& matrix) { return matrix.position == Position::gm; };
    if (std::ranges::all_of(problem.input, in_gm) && in_gm(problem.c) && !problem.iterates_batch() &&
        !problem.vector.on && !problem.weight_only)
      CHECK(counts.to_l1[Side::a].bytes + counts.to_l1[Side::b].bytes + counts.c.bytes == traffic.gm_bytes);
    ++compared;
  };
  test::for_each_chosen(7, 1 << 15, 1500, compare);
  test::for_each_legal(8, 4000, compare);
  CHECK(compared > 2000);
}

TEST_CASE("MDL reloads an input unless its window holds all of K") {
  using Loads = std::pair<double, double>;
  const std::string a = "stepKa=8 depthA1=8 ", b = "stepKb=8 depthB1=8 ";
  CHECK(loads_of("", "") == Loads{4, 4});
  CHECK(loads_of("", a + b) == Loads{4, 1});
  CHECK(loads_of("", a + b + "iterateOrder=1") == Loads{1, 4});
  CHECK(loads_of("", a + b + "stepN=2 depthB1=16") == Loads{2, 1});
  CHECK(loads_of("", a + b + "stepM=4 depthA1=32") == Loads{1, 1});
  CHECK(loads_of("pos_a=tscm", "") == Loads{0, 4});
  CHECK(replay_of("", "stepKa=4 depthA1=8").counts.to_l1[Side::a].instructions == 4 * 4 * 2);
}

TEST_CASE("Norm keeps all of its depth when that holds K, and otherwise all but two blocks") {
  using Loads = std::pair<double, double>;
  CHECK(loads_of("template=norm", "depthB1=2") == Loads{4, 4});
  CHECK(loads_of("template=norm", "depthB1=8") == Loads{4, 1});
  CHECK(loads_of("template=norm", "depthB1=6") == Loads{4, 1 + 3 * 0.5});
  CHECK(loads_of("template=norm", "depthA1=8 stepN=2 depthB1=16") == Loads{2, 1});
  CHECK(loads_of("template=norm", "depthA1=8 iterateOrder=1") == Loads{1, 4});
}

TEST_CASE("tails are copied at their real size") {
  const Replay replayed = replay_of("m=33 n=40 k=50 bias", "");
  REQUIRE(replayed.result == ReplayResult::exact);
  CHECK(replayed.counts.to_l1[Side::a] == Transfer{8, 2 * 33 * 50 * 2});
  CHECK(replayed.counts.to_l0[Side::a] == Transfer{8, 2 * 33 * 50 * 2});
  CHECK(replayed.counts.bias == Transfer{4, 2 * 40 * 4});
  CHECK(replayed.counts.c == Transfer{4, 33 * 40 * 4});
  CHECK(replayed.counts.mmads == 8);
}

TEST_CASE("tilings broken on purpose are caught") {
  struct Case {
    const char *settings, *fields, *fault;
  };
  const Case broken = GENERATE(values<Case>({
      {"", "baseK=0", "no kernel runs with baseK 0"},
      {"", "usedCoreNum=25", "no kernel runs with usedCoreNum 25"},
      {"m=256", "baseM=256 baseK=256", "131072 bytes at byte 0 overruns the 65536 of L0A"},
      {"dtype=int8 n=256 k=512", "baseN=256 baseK=512", "131072 bytes at byte 0 overruns the 65536 of L0B"},
      {"", "baseM=128 baseN=256 dbL0C=2", "L0C has"},
      {"schedule=outer k=32", "baseM=128 baseN=256", "L0C has"},
      {"bias", "baseN=512", "BT has"},
      {"", "stepKa=128 depthA1=128 stepKb=129 depthB1=129", "L1 has 262144 bytes left for B"},
      {"mode=mix template=norm", "depthA1=128 depthB1=128", "L1 has"},
      {"k=4096 pos_a=tscm", "", "L1 has"},
      {"k=1024 pos_a=vecout", "", "UB has"},
      {"", "stepKa=128 depthA1=3", "L1 has 0 bytes left for B"},
      {"", "stepM=2 depthA1=2", "A's base block 1 along M and 0 along K while L1 holds another window"},
      {"", "stepKa=2 stepKb=3 depthA1=2 depthB1=3", "B's base block 0 along N and 3 along K"},
      {"", "baseK=24 stepKa=2 depthA1=2", "overruns its slot of 768"},
      {"trans_b", "baseK=24 stepKa=2 depthA1=2 stepKb=2 depthB1=2", "inside a fractal of 16"},
      {"dtype=int8 format_b=nz", "baseN=16", "inside a fractal of 32"},
      {"dtype=int4 cores=2", "singleCoreN=65 usedCoreNum=2", "starts inside a byte"},
      {"m=1 k=131072 format_a=vector", "stepKa=2048 depthA1=2048", "no copy takes 1 rows by 65536 columns"},
      {"soc=950 mx dtype=fp8_e5m2", "baseK=64 mxTypePara=1", "mxTypePara leaves no room"},
      {"", "N=64", "but the plain product has"},
      {"", "Ka=512", "reaches element"},
      {"bias", "isBias=0", "C[0, 0] is"},
      {"bias split_k cores=2", "singleCoreK=128 usedCoreNum=2", "C[0, 0] is"},
  }));
  INFO(broken.settings << " " << broken.fields);
  const Replay replayed = replay_of(broken.settings, broken.fields);
  CHECK(replayed.result == ReplayResult::wrong);
  CHECK_THAT(replayed.fault, has(broken.fault));
}

TEST_CASE("a cube-only kernel may fill L1") {
  CHECK(replay_of("template=norm", "depthA1=128 depthB1=128").result == ReplayResult::exact);
}

TEST_CASE("the largest shapes are counted, and a loop too irregular to count is given up") {
  const Problem problem = problem_of("m=2147483647 n=2147483647 k=2147483647 cores=1");
  const Tiling tiling = tiling_of(problem, "baseM=128 baseN=256 baseK=64");
  const Replay replayed = replay(problem, tiling);
  CHECK(replayed.result == ReplayResult::counted);
  CHECK(replayed.counts.mmads == Approx(0x1p93 / (128 * 256 * 64)));
  CHECK(replay(problem, tiling, {.steps = 10}).result == ReplayResult::skipped);
}

TEST_CASE("arbitrary field values give a result, and a tiling out of range is never passed") {
  constexpr std::array kValues{0, -1, 1, 2, 3, 17, 4095, 65536, INT32_MAX, INT32_MIN};
  std::mt19937 engine(6);
  test::for_each_chosen(6, 64, 1500, [&](const Problem& problem, Tiling tiling) {
    for (int edit = 0; edit < 3; ++edit)
      tiling[kFields[engine() % kFields.size()]] = kValues[engine() % kValues.size()];
    const std::vector<Finding> findings = judge(problem, tiling).findings;
    const bool out_of_range = !findings.empty() && findings.front().rule == "range";
    const Replay replayed = replay(problem, tiling);
    CHECK((replayed.result == ReplayResult::wrong || !out_of_range));
  });
}

TEST_CASE("a record takes the replay's counts, or its fault") {
  const Problem problem = problem_of(kSmallRequest);
  Record record;
  add_replay(record, problem, tiling_of(problem, "baseM=32 baseN=32 baseK=32"));
  const Value& verify = *record.extras.find("verify");
  CHECK(record.findings.empty());
  CHECK(verify.find("result")->as_text() == "exact");
  CHECK(verify.find("mte2")->find("bytes")->as_integer() == 8L * 65536);
  CHECK(verify.find("cube")->find("instructions")->as_integer() == 128);

  const Problem sparse = problem_of(std::string(kSmallRequest) + "dtype=int8 trans_b sparse");
  Record partial;
  add_replay(partial, sparse, tiling_of(sparse, "baseM=32 baseN=32 baseK=64"));
  CHECK(partial.findings.empty());
  CHECK(partial.extras.find("verify")->find("result")->as_text() == "partial");
  CHECK(partial.extras.find("verify")->find("unchecked")->as_text() == "a sparse B's index");
  CHECK_THAT(partial.notes.at(0), has("Left unchecked: a sparse B's index") && !has("equals the plain product"));

  Record broken;
  add_replay(broken, problem, Tiling{});
  CHECK(worst_of(broken.findings) == Severity::error);
  CHECK(broken.findings.at(0).rule == "replay");
  CHECK(broken.extras.find("verify")->keys() == verify.keys());
}
