#include "tilingcalc/matmul/choose/shortlist.hpp"

#include "tilingcalc/matmul/problem/derive.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"

namespace tilingcalc {
namespace {

bool ranks_before(const Scored& one, const Scored& another) {
  if (one.score != another.score) return one.score < another.score;
  // The derived fields may not be filled in yet.
  for (const Field field : kFields) {
    const bool differs = kChosenFields.contains(field) && one.tiling[field] != another.tiling[field];
    if (differs) return one.tiling[field] < another.tiling[field];
  }
  return false;
}

}  // namespace

bool are_alike(const Problem& problem, Variety variety, const Tiling& one, const Tiling& another) {
  const auto same = [&](Field field) { return one[field] == another[field]; };
  const auto same_cut = [&](Axis axis) {
    return blocks_along(problem, one, axis) == blocks_along(problem, another, axis);
  };
  constexpr std::array kWindowFields{Field::baseK, Field::stepM, Field::stepN, Field::stepKa, Field::stepKb};
  return same(Field::baseM) && same(Field::baseN) && std::ranges::all_of(kAxes, same_cut) &&
         (variety == Variety::blocks || std::ranges::all_of(kWindowFields, same));
}

[[gnu::noinline]] void Shortlist::offer(const Scored& offered) {
  const auto twin = std::ranges::find_if(entries_, [&](const Scored& entry) {
    return places_ == 1 || are_alike(problem_, variety_, entry.tiling, offered.tiling);
  });
  if (twin != entries_.end()) {
    if (!ranks_before(offered, *twin)) return;
    entries_.erase(twin);
  }
  entries_.insert(std::ranges::upper_bound(entries_, offered, ranks_before), offered);
  if (entries_.size() > places_) entries_.pop_back();
  if (entries_.size() == places_) bar_ = entries_.back().score;
}

}  // namespace tilingcalc
