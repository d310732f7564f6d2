#include "tilingcalc/matmul/choose/search/wide.hpp"

#include <algorithm>

#include "tilingcalc/matmul/choose/search/descent.hpp"
#include "tilingcalc/matmul/choose/search/exhaustive.hpp"

namespace tilingcalc {
namespace {

// Enters the listed choices, best forecast first, while they promise a gain. If the forecasts were so low that
// something beyond the listing's cutoff may still promise one, it lists again from there.
template <typename Choice, typename List, typename Enter>
void visit(const Descent& descent, const List& list, const Enter& enter) {
  Listing<Choice> listing;
  while (listing.from < descent.goal()) {
    listing.choices.clear();
    listing.cutoff = descent.goal();
    list(listing);
    std::ranges::stable_sort(listing.choices, {}, &Choice::forecast);
    for (const Choice& choice : listing.choices) {
      if (choice.forecast >= listing.cutoff) break;
      if (!descent.promises(choice.forecast)) return;
      enter(choice);
    }
    listing.from = listing.cutoff;
  }
}

void descend(const Space& space, Shortlist& shortlist) {
  Descent descent(space, shortlist, true);
  const auto enter_grid = [&](const GridChoice& grid) {
    visit<BlockChoice>(
        descent, [&](auto& blocks) { list_blocks(descent, grid, blocks); },
        [&](const BlockChoice& block) { try_windows(descent, grid, block); });
  };
  visit<GridChoice>(
      descent, [&](auto& grids) { list_grids(descent, grids); }, enter_grid);
}

}  // namespace

std::vector<Scored> search_widely(const Space& space, bool exhaustive, size_t places, Variety variety) {
  Shortlist shortlist(space.problem, places, variety);
  exhaustive ? search_exhaustively(space, shortlist) : descend(space, shortlist);
  return shortlist.entries();
}

}  // namespace tilingcalc
