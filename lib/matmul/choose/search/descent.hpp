// The wide search goes down three levels: the grid, the base block, the windows. The first two list their choices
// with a forecast of the best score below each, and only those that still promise a gain are entered.
#pragma once

#include <vector>

#include "tilingcalc/matmul/choose/search/shortlist.hpp"
#include "tilingcalc/matmul/choose/search/space.hpp"
#include "tilingcalc/matmul/model/cost.hpp"

namespace tilingcalc {

// One operand's side of a base block.
struct BaseSide {
  int64_t base = 0, count = 1;
  // One load of the core's block, with its latencies: in windows that hold all of K, and in those that do not.
  Cost resident = 0, streamed = 0;
  int64_t unit_bytes = 0;   // in L1, for each unit of baseK
  int64_t strip_bytes = 0;  // for all of K
  int64_t l0_units = 0;     // of baseK, that fit L0 with one buffer
  int64_t most_step = 0;    // strips that one window can hold
};

// One operand's window, with what it costs.
struct Placed {
  Window window;
  Feed feed;
  Cost bound = 0;  // with the best partner that it can have
};

// What the levels share.
class Descent {
 public:
  Descent(const Space& searched, Shortlist& found, bool is_careful);

  bool promises(Cost forecast) const { return forecast < goal_; }
  Cost goal() const { return goal_; }
  // The forecast beyond which nothing need be listed at first, given the best one.
  Cost cutoff(Cost best, int64_t margin) const;
  // Of a share, as much as the goal is above the overhead: the shorter a kernel, the more exact its forecasts.
  int64_t past_overhead(int64_t share) const {
    return std::max<Cost>(0, goal_ - overhead) / (goal_ / 1024 + 1) * share / 1024;
  }
  // The more work is done, the larger a gain must be to justify more. Also takes note of the shortlist's news.
  void spend(int64_t evaluations);
  // The same, put off until the next spend().
  void owe(int64_t evaluations) { work_ += evaluations; }

  const Space& space;
  Shortlist& shortlist;
  // The levels keep the common rules by construction. A careful descent asks the table of rules at each level too.
  const bool careful;
  // This is always false, and stays for programs written against release 968611d.
  const bool hurried;
  // What every tiling takes: start-up, and the scalar unit's work and the latencies of a single base block.
  const Cost overhead;
  // In elements: pieces of an axis gain nothing from being aligned better than this.
  PerAxis<int64_t> grain{{1, 1, 1}};
  // Lists that one level fills again and again, kept to save allocations.
  SidePair<std::vector<BaseSide>> sides;
  std::vector<Placed> windows;

 private:
  int64_t patience_, work_ = 0;
  Cost goal_ = kSaturated;
};

// Choices with forecasts from `from` up to `cutoff`.
template <typename Choice>
struct Listing {
  Cost from = 0, cutoff = kSaturated;
  std::vector<Choice> choices;
  std::vector<const Choice*> order;

  Listing() {
    choices.reserve(16);
    order.reserve(16);
  }
};

struct GridChoice {
  Cost forecast = 0;
  int64_t handicap = 0;
  PerAxis<int64_t> single{};
  int64_t cores = 1;
  GridCost cost;
  // Of each operand's block: one load into L1, at best; one into L0; what L2's misses add to the first load and to
  // each later one of the inner operand; and its size.
  SidePair<Cost> pass, l0_pass, misses, sweep;
  SidePair<int64_t> bytes;
  SidePair<int64_t> window;  // the most bytes that one window can have
  Cost latency = 0;          // of one copy in each work item
};

// baseK is a multiple of `unit`, from `least` to `most` times; at most `paired` times with two L0 buffers.
struct DepthRange {
  int64_t unit = 1, least = 1, most = 0, paired = 0;
};

struct BlockChoice {
  Cost forecast = 0;
  Cost feeds = 0;  // the forecast of both operands' loads
  int64_t handicap = 0;
  SidePair<BaseSide> side{};
  DepthRange k;
  bool double_l0c = false;
};

// Each fills a listing from its `from`. The first time that is 0, and a margin sets the cutoff; then the goal does.
void list_grids(Descent& descent, Listing<GridChoice>& grids);
void list_blocks(Descent& descent, const GridChoice& grid, Listing<BlockChoice>& blocks);
// Chooses baseK, the windows and the order, and offers what it finds to the shortlist.
void try_windows(Descent& descent, const GridChoice& grid, const BlockChoice& block);

// With no other field set.
Tiling tiling_with(const GridChoice& grid, const PerAxis<int64_t>& base);

}  // namespace tilingcalc
