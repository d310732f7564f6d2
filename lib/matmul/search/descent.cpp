#include "tilingcalc/matmul/search/descent.hpp"

#include "tilingcalc/matmul/search/effort.hpp"
#include "tilingcalc/matmul/search/ladder.hpp"

namespace tilingcalc {
namespace {

// In elements. Pieces of a row cannot be better aligned than its pitch.
int64_t grain_of(const Stream& stream) {
  if (!stream.moves || stream.pitch_bits == 0) return 1;
  return std::max<int64_t>(1, alignment_of(stream.pitch_bits | 8 * kLineBytes) / alignment_of(stream.bits));
}

Cost least_overhead(const Rates& rates) {
  Ticks ticks = 2 * rates.scalar_block + rates.scalar_mmad;
  for (const InputRates& input : rates.input)
    ticks += input.stream.moves ? rates.scalar_copy + input.stream.latency : 0;
  return rates.startup + rates.scale(1, 1, ticks);
}

bool is_common(const Problem& problem) {
  return problem.kernel_template == Template::mdl && !problem.mx && !problem.is_cyclic();
}

// Whether L1, or UB where windows pass through it, cannot hold what L0 can.
bool is_cramped(const Space& space) {
  const BufferBytes& capacity = space.problem.capacity;
  const int64_t room =
      converts_within_ub(space) ? std::min(capacity[Buffer::l1], capacity[Buffer::ub]) : capacity[Buffer::l1];
  return room < capacity[Buffer::l0a] + capacity[Buffer::l0b];
}

}  // namespace

Descent::Descent(const Space& searched, Shortlist& found, bool is_careful)
    : space(searched),
      shortlist(found),
      careful(is_careful),
      hurried(!careful && is_common(space.problem) && !is_cramped(space)),
      overhead(least_overhead(space.rates)),
      patience_(product(hurried                                ? kPatience
                        : !careful && is_common(space.problem) ? kCrampedPatience
                                                               : kRarePatience,
                        static_cast<int64_t>(found.places()))) {
  for (std::vector<BaseSide>& list : sides) list.reserve(32);
  windows.reserve(15);
  const Rates& rates = space.rates;
  grain[rates.c_rows_along_n ? Axis::n : Axis::m] =
      std::max(grain_of(rates.c), space.problem.split_k ? grain_of(rates.partial_c) : 1);
  for (const Side side : kSides) {
    int64_t& along = grain[rates.input[side].k_inner ? Axis::k : axis_of(side)];
    along = std::max(along, grain_of(rates.input[side].stream));
  }
}

Cost Descent::cutoff(Cost best, int64_t margin) const {
  return best + ((std::max<Cost>(0, best - overhead)) >> 10) * margin + 1;
}

void Descent::spend(int64_t evaluations) {
  work_ = shortlist.bar() == kSaturated ? 0 : work_ + evaluations;
  if (shortlist.bar() == kSaturated) return;
  const int64_t steps = work_ / patience_;
  goal_ = shortlist.bar() / (1024 + kTolerance + steps * std::min(steps, kSteepest)) * 1024;
}

Tiling tiling_with(const GridChoice& grid, const PerAxis<int64_t>& base) {
  return {.usedCoreNum = narrow(grid.cores),
          .singleCoreM = narrow(grid.single[Axis::m]),
          .singleCoreN = narrow(grid.single[Axis::n]),
          .singleCoreK = narrow(grid.single[Axis::k]),
          .baseM = narrow(base[Axis::m]),
          .baseN = narrow(base[Axis::n]),
          .baseK = narrow(base[Axis::k])};
}

}  // namespace tilingcalc
