#include "tilingcalc/matmul/problem/groups.hpp"

#include <cmath>
#include <functional>
#include <numeric>

namespace tilingcalc {

// A group's count is nearly Poisson, and the groups take its evenly spaced quantiles. Above a mean of 64 the shape no
// longer changes but for its width, so the work does not grow with the rows.
std::vector<int32_t> typical_group_rows(int64_t rows, int64_t groups) {
  constexpr double kLargestMean = 64;
  const double mean = static_cast<double>(rows) / static_cast<double>(groups), shape = std::min(mean, kLargestMean);
  std::array<double, 160> odds{1};
  for (size_t count = 1; count < odds.size(); ++count)
    odds[count] = odds[count - 1] * shape / static_cast<double>(count);
  const double all_odds = std::accumulate(odds.begin(), odds.end(), 0.0);
  const double width = std::sqrt(mean / shape * (1 - 1 / static_cast<double>(groups)));

  std::vector<int32_t> drawn(groups);
  int64_t left = rows;
  size_t count = 0;
  double below = odds[0];
  for (int64_t group = 0; group < groups; ++group) {
    while (below < all_odds * (static_cast<double>(group) + 0.5) / static_cast<double>(groups)) below += odds[++count];
    const int64_t own = std::llround(mean + (static_cast<double>(count) - shape) * width);
    drawn[group] = static_cast<int32_t>(std::clamp<int64_t>(own, 0, rows));
    left -= drawn[group];
  }
  // What rounding left over is shared out, and the largest groups settle the rest.
  const int64_t share = left / groups;
  for (int32_t& own : drawn) {
    const int64_t added = std::max<int64_t>(share, -own);
    own += static_cast<int32_t>(added);
    left -= added;
  }
  for (auto own = drawn.rbegin(); left != 0; own = own + 1 == drawn.rend() ? drawn.rbegin() : own + 1) {
    const int32_t step = left > 0 ? 1 : *own > 0 ? -1 : 0;
    *own += step;
    left -= step;
  }
  std::ranges::sort(drawn, std::greater());
  return drawn;
}

RowBlocks row_blocks(std::span<const int32_t> group_rows, int64_t height) {
  const auto fractals_in = [](int64_t rows) { return (rows + kFractal - 1) / kFractal; };
  RowBlocks blocks;
  for (const int64_t rows : group_rows) {
    if (rows == 0) continue;
    const int64_t whole = rows / height, tail = rows % height;
    blocks.count += whole + (tail != 0 ? 1 : 0);
    blocks.fractals += whole * fractals_in(height) + fractals_in(tail);
    blocks.rows += rows;
    blocks.tallest = std::max(blocks.tallest, std::min(rows, height));
    ++blocks.groups;
  }
  return blocks.count != 0 ? blocks : RowBlocks{1, 1, 1, 1, 1};
}

}  // namespace tilingcalc
