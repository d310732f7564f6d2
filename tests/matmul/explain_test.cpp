#include "replay_cases.hpp"
#include "requests.hpp"
#include "support/catch.hpp"
#include "tilingcalc/matmul/replay/replay.hpp"
#include "tilingcalc/matmul/review/explain/explanation.hpp"

using namespace tilingcalc;
using test::problem_of;
using test::tiling_of;

namespace {

constexpr std::string_view kUsualRequest =
    "baseM=128 baseN=256 baseK=64 stepKa=4 stepKb=4 depthA1=8 depthB1=8 dbL0A=2 dbL0B=2 ";

Assessed assessed(const std::string& settings, const std::string& fields) {
  const Problem problem = problem_of(settings);
  return assess(problem, tiling_of(problem, std::string(kUsualRequest) + fields));
}

std::vector<CoreRow> rows_of(const std::string& settings, const std::string& fields) {
  const Problem problem = problem_of(settings);
  return core_rows(problem, tiling_of(problem, std::string(kUsualRequest) + fields));
}

std::vector<Advice> advice_on(const std::string& settings) {
  const Request request = with_defaults(parse_request(settings));
  return advice_for(request, target_of(request).chip, {});
}

const Advice* find(const std::vector<Advice>& advice, std::string_view what) {
  const auto found = std::ranges::find(advice, what, &Advice::what);
  return found == advice.end() ? nullptr : &*found;
}

}  // namespace

TEST_CASE("a core's offsets use the whole matrix's pitch") {
  const std::string grid = "singleCoreM=304 singleCoreN=256 usedCoreNum=8";
  const CoreRow row = rows_of("m=500 n=1000 k=512 bias", grid).at(7);
  CHECK(row.first.index == PerAxis<int64_t>{{1, 3, 0}});
  CHECK(row.first.size == PerAxis<int64_t>{{196, 232, 512}});
  CHECK(row.base_tail == PerAxis<int64_t>{{68, 232, 64}});
  CHECK(row.input_offset == SidePair<int64_t>{{304L * 512, 768}});
  CHECK(row.c_offset == 304 * 1000 + 768);
  CHECK(row.bias_offset == 768);

  const CoreRow turned = rows_of("m=500 n=1000 k=512 trans_a trans_b org_n=2000 org_kb=640", grid).at(7);
  CHECK(turned.input_offset == SidePair<int64_t>{{304, 768L * 640}});
  CHECK(turned.c_offset == 304 * 2000 + 768);
  CHECK(!turned.bias_offset);

  CHECK(rows_of("m=500 n=1001 k=512 format_c=nd_align", grid).at(7).c_offset == 304 * 1008 + 768);
  CHECK(rows_of("m=500 n=1000 k=512 format_c=column_major", grid).at(7).c_offset == 768 * 500 + 304);
}

TEST_CASE("offsets into NZ count whole strips of columns") {
  const CoreRow row = rows_of("m=512 n=1024 k=256 dtype=int8 format_a=nz format_b=nz format_c=nz split_k",
                              "singleCoreM=256 singleCoreN=512 singleCoreK=128 usedCoreNum=8")
                          .at(7);
  CHECK(row.input_offset[Side::a] == 128 / 32 * (512 * 32) + 256 * 32);
  CHECK(row.input_offset[Side::b] == 512 / 32 * (256 * 32) + 128 * 32);
  CHECK(row.c_offset == 512 / 16 * (512 * 16) + 256 * 16);
}

TEST_CASE("cores take work items in turn, and a broadcast input stays put") {
  const std::vector<CoreRow> rows = rows_of("m=256 n=256 k=64 batch_a=5", "singleCoreM=128 usedCoreNum=4");
  REQUIRE(rows.size() == 4);
  CHECK(rows[1].items == 3);
  CHECK(rows[3].items == 2);
  CHECK(rows[3].first.matrix == 1);
  CHECK(rows[3].input_offset == SidePair<int64_t>{{(256L + 128) * 64, 0}});
  CHECK(rows[3].c_offset == (256L + 128) * 256);
}

TEST_CASE("one call of IterateBatch takes neighbouring matrices") {
  const Problem problem = test::problem_of("m=64 n=64 k=64 batch=7 batch_num=3");
  const std::vector<CoreRow> rows = core_rows(problem, test::tiling_of(problem, "usedCoreNum=3"));
  REQUIRE(rows.size() == 3);
  CHECK(rows[1].items == 1);
  CHECK(rows[1].first.matrix == 3);
  CHECK(rows[1].c_offset == 3L * 64 * 64);
  CHECK(rows[2].first.matrices == 1);
}

TEST_CASE("balance, padding, idle cores, reloads and alignment") {
  const Work work = assessed("m=300 n=520 k=1024 cores=8", "singleCoreM=256 singleCoreN=272 usedCoreNum=4").work;
  CHECK(work.blocks == PerAxis<int64_t>{{2, 2, 1}});
  CHECK(work.idle_cores == 4);
  CHECK(work.balance == Approx(300.0 * 520 / 8 / (256 * 272)));
  CHECK(work.padding == Approx(1 - 300.0 * 520 / (304 * 528)));
  CHECK(work.loads == SidePair<double>{{3, 3}});
  CHECK(work.row_alignment == SidePair<int64_t>{{512, 16}});
}

TEST_CASE("the work of any legal tiling agrees with the replay and with the picture's cores") {
  test::for_each_legal(11, 800, [](const Problem& problem, const Tiling& tiling) {
    const Work work = work_of(problem, tiling);
    // The model takes every batch for a loop, and a tiling with a warning may fault in the replay.
    if (!problem.iterates_batch() && breaks_of(problem, tiling).none()) {
      const ReplayCounts counts = replay(problem, tiling, {.multiplications = 0}).counts;
      for (const Side side : kSides) CHECK(work.loaded_bytes[side] == counts.to_l1[side].bytes);
    }
    CHECK(work.balance <= Approx(1));
    double items = 0;
    for (const CoreRow& row : core_rows(problem, tiling)) {
      items += row.items;
      if (row.first.matrix == 0 && !problem.is_grouped()) CHECK(core_of(problem, tiling, row.first.index) == row.core);
    }
    CHECK(items == work.items);
  });
}

TEST_CASE("the reason for losing names what differs") {
  const std::string shape = "m=4096 n=6144 k=4096", grid = "singleCoreM=1024 singleCoreN=1024 usedCoreNum=24 ";
  const Assessed best = assessed(shape, grid);
  const auto why = [&](const std::string& fields) { return why_slower(assessed(shape, grid + fields), best); };
  CHECK(why("") == kTieReason);
  CHECK_THAT(why("singleCoreM=2048 usedCoreNum=12"), has("the busiest core has 2.0 times the work"));
  CHECK_THAT(why("baseM=32"), has("longer") && has("times the bytes"));
  CHECK_THAT(why("dbL0A=1 dbL0B=1"), has("a single buffer for L0A and L0B"));
  CHECK_THAT(why("depthA1=4 depthB1=4"), has("a single buffer for A in L1, B in L1"));
  CHECK_THAT(why("singleCoreN=1040"), has("B's rows are aligned to 32 bytes, not 512"));
}

TEST_CASE("each piece of advice is the estimate of the changed request") {
  const std::string settings = "m=100 n=1001 k=4000 cores=8";
  const double unchanged_us = solve(problem_of(settings)).best->estimate.time_us;
  const std::vector<Advice> advice = advice_on(settings);
  for (const Advice& piece : advice) {
    std::string asked = settings;
    for (const Change& change : piece.changes) asked += " " + change.name + "=" + change.value;
    INFO(asked);
    CHECK(piece.time_us == solve(problem_of(asked)).best->estimate.time_us);
    CHECK(*piece.gain == Approx(1 - piece.time_us / unchanged_us));
  }
  for (const char* what : {"store B transposed", "store B as NZ", "pad N", "split K", "use all cores"}) {
    INFO(what);
    CHECK(find(advice, what) != nullptr);
  }
  CHECK(std::ranges::none_of(advice, [](const Advice& piece) { return piece.changes.front().name == "l1_size"; }));
  CHECK(std::ranges::is_sorted(advice, {}, &Advice::time_us));
  CHECK(find(advice, "pad N")->gain > 0.05);
}

TEST_CASE("advice leaves out what is done already or has no tiling") {
  const std::vector<Advice> advice = advice_on("m=256 n=1000 org_n=2048 k=512 bias format_b=nz l1_size=524288");
  for (const char* what : {"store B as NZ", "pad N", "pad K", "split K", "use the usual L1", "use all cores"}) {
    INFO(what);
    CHECK(find(advice, what) == nullptr);
  }
}
