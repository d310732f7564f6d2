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

int64_t squared(int64_t value) { return product(value, value); }

bool is_common(const Problem& problem) {
  const BufferBytes& capacity = problem.capacity;
  const bool l1_has_room = capacity[Buffer::l1] >= capacity[Buffer::l0a] + capacity[Buffer::l0b];
  return problem.kernel_template == Template::mdl && !problem.mx && !problem.is_cyclic() && l1_has_room;
}

}  // namespace

Descent::Descent(const Space& searched, Shortlist& found, bool is_careful)
    : space(searched),
      shortlist(found),
      careful(is_careful),
      hurried(!careful && is_common(space.problem)),
      patience_(squared(product(hurried ? kPatience : kRarePatience, static_cast<int64_t>(found.places())))) {
  const Rates& rates = space.rates;
  grain[rates.c_rows_along_n ? Axis::n : Axis::m] =
      std::max(grain_of(rates.c), space.problem.split_k ? grain_of(rates.partial_c) : 1);
  for (const Side side : kSides) {
    int64_t& along = grain[rates.input[side].k_inner ? Axis::k : axis_of(side)];
    along = std::max(along, grain_of(rates.input[side].stream));
  }
}

Cost Descent::cutoff(Cost best, int64_t margin) const {
  return best + ((best - space.rates.startup) >> 10) * margin + 1;
}

void Descent::spend(int64_t evaluations) {
  if (shortlist.bar() == kSaturated) return;
  work_ += evaluations;
  goal_ = shortlist.bar() / (1024 + kTolerance + work_ * work_ / patience_) * 1024;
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
