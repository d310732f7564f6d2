#include "tilingcalc/matmul/choose/search/shortlist.hpp"

#include "tilingcalc/matmul/problem/grid.hpp"

namespace tilingcalc {
namespace {

bool ranks_before(const Scored& one, const Scored& another) {
  return one.score != another.score ? one.score < another.score : one.tiling < another.tiling;
}

constexpr int64_t kSliverHandicap = 7;

}  // namespace

int64_t grid_handicap(const Problem& problem, const PerAxis<int64_t>& single) {
  const auto is_ragged = [&](Axis axis) { return single[axis] % kFractal != 0 && single[axis] < problem.size[axis]; };
  // The cube works on a whole fractal however little of it a core is given.
  const auto is_sliver = [&](Axis axis) { return is_ragged(axis) && single[axis] < kFractal; };
  if (is_sliver(Axis::m) || is_sliver(Axis::n)) return kSliverHandicap;
  return is_ragged(Axis::m) || is_ragged(Axis::n) ? kRaggedHandicap : 0;
}

bool are_alike(const Problem& problem, Variety variety, const Tiling& one, const Tiling& another) {
  const auto same = [&](Field field) { return one[field] == another[field]; };
  const auto same_cut = [&](Axis axis) {
    return blocks_along(problem, one, axis) == blocks_along(problem, another, axis);
  };
  constexpr std::array kWindowFields{Field::baseK, Field::stepM, Field::stepN, Field::stepKa, Field::stepKb};
  return same(Field::baseM) && same(Field::baseN) && std::ranges::all_of(kAxes, same_cut) &&
         (variety == Variety::blocks || std::ranges::all_of(kWindowFields, same));
}

void Shortlist::offer(const Scored& offered) {
  if (offered.score > bar_) return;
  if (entries_.size() == 1 && places_ == 1) {
    if (ranks_before(offered, entries_.front())) entries_.front() = offered;
  } else {
    const auto twin = std::ranges::find_if(
        entries_, [&](const Scored& entry) { return are_alike(problem_, variety_, entry.tiling, offered.tiling); });
    if (twin != entries_.end()) {
      if (!ranks_before(offered, *twin)) return;
      entries_.erase(twin);
    }
    entries_.insert(std::ranges::upper_bound(entries_, offered, ranks_before), offered);
    if (entries_.size() > places_) entries_.pop_back();
  }
  if (entries_.size() == places_) bar_ = entries_.back().score;
}

}  // namespace tilingcalc
