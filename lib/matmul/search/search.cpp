#include "tilingcalc/matmul/search/search.hpp"

#include <algorithm>
#include <numeric>

#include "tilingcalc/matmul/alignment.hpp"
#include "tilingcalc/matmul/derive.hpp"
#include "tilingcalc/matmul/footprint.hpp"
#include "tilingcalc/matmul/grid.hpp"
#include "tilingcalc/matmul/model/estimate.hpp"

namespace tilingcalc {
namespace {

// Grows the smallest tiling one field at a time, keeping each change that is legal.
class Grower {
 public:
  Grower(const Problem& problem, const Smallest& smallest)
      : problem_(problem), allowed_(smallest.breaks), tiling_(smallest.tiling) {}

  Tiling grow() {
    choose_grid();
    attempt([](Tiling& t) { t.dbL0A = t.dbL0B = 2; });
    attempt([](Tiling& t) { t.depthA1 *= 2, t.depthB1 *= 2; });
    for (int round = 0; round < 4; ++round) {
      for (const Axis axis : {Axis::k, Axis::n, Axis::m}) double_base(axis, axis == Axis::k ? 64 : 256);
    }
    for (int round = 0; round < 3; ++round) double_base(Axis::k, 512);
    for (int round = 0; round < 3 && tiling_.stepKa < k_blocks(tiling_); ++round) {
      attempt([](Tiling& t) { t.stepKa *= 2, t.stepKb *= 2, t.depthA1 *= 2, t.depthB1 *= 2; });
    }
    attempt([](Tiling& t) { t.dbL0C = 2; });
    return tiling_;
  }

 private:
  template <typename Change>
  void attempt(const Change& change) {
    Tiling changed = tiling_;
    change(changed);
    changed.usedCoreNum = narrow(cores_for(problem_, changed));
    derive_fields(problem_, changed);
    if (breaks_of(problem_, changed).within(allowed_) &&
        bytes_in(Buffer::l1, problem_, changed) <= problem_.capacity[Buffer::l1]) {
      tiling_ = changed;
    }
  }

  void double_base(Axis axis, int64_t most) {
    const int64_t whole = round_up(tiling_.single(axis), base_step(problem_, axis));
    const int64_t base = std::min({2 * tiling_.base(axis), whole, most});
    if (base > tiling_.base(axis)) attempt([&](Tiling& t) { t[kBaseFields[axis]] = narrow(base); });
  }

  int64_t work(const Tiling& t) const {
    const int64_t rounds = ceil_div(product(block_count(problem_, t), problem_.batch), cores_for(problem_, t));
    return product(rounds, int64_t{t.singleCoreM} + 64, int64_t{t.singleCoreN} + 64);
  }

  void choose_grid() {
    const auto cut = [&](Axis axis, int64_t parts) {
      return narrow(single_for(problem_, axis, parts, std::lcm(cut_step(problem_, axis), kFractal)));
    };
    for (int64_t m = 1; m <= problem_.cores; ++m) {
      Tiling grid = tiling_;
      grid.singleCoreM = cut(Axis::m, m);
      grid.singleCoreN = cut(Axis::n, problem_.cores / m);
      if (work(grid) < work(tiling_)) attempt([&](Tiling& t) { t = grid; });
    }
  }

  const Problem& problem_;
  Breaks allowed_;
  Tiling tiling_;
};

}  // namespace

std::vector<Candidate> search(const Problem& problem, const Smallest& smallest, const SearchOptions& /*options*/) {
  const Tiling tiling = Grower(problem, smallest).grow();
  return {{tiling, estimate(problem, tiling)}};
}

}  // namespace tilingcalc
