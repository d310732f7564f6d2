#include <numeric>

#include "tilingcalc/matmul/alignment.hpp"
#include "tilingcalc/matmul/grid.hpp"
#include "tilingcalc/matmul/search/cuts.hpp"
#include "tilingcalc/matmul/search/effort.hpp"
#include "tilingcalc/matmul/search/forecast.hpp"

namespace tilingcalc {
namespace {

// The grids that share a cut of M and one of K, from the finest cut of N that the cores allow.
struct Row {
  Cost least_time = 0;
  const Cut *m, *k, *n;
};

class GridLister {
 public:
  GridLister(Descent& descent, Listing<GridChoice>& grids)
      : descent_(descent),
        space_(descent.space),
        problem_(space_.problem),
        rates_(space_.rates),
        grids_(grids),
        cuts_{{cuts_along(descent, Axis::m), cuts_along(descent, Axis::n), cuts_along(descent, Axis::k)}},
        many_blocks_(space_.has_many_blocks()) {
    for (const Side side : kSides) {
      const Stream& stream = rates_.input[side].stream;
      if (!stream.moves) continue;
      element_[side] = (stream.byte + stream.line_byte) * stream.bits / 8;
      misses_ += stream.first_miss;
    }
  }

  void list() {
    std::vector<Row> rows = list_rows();
    if (rows.empty()) return;
    // The likeliest row goes first, to set the cutoff for the others.
    std::swap(rows.front(), *std::ranges::min_element(rows, {}, &Row::least_time));
    for (const Row& row : rows) {
      if (row.least_time >= grids_.cutoff) continue;
      const Cut* end = cuts_[Axis::n].data() + cuts_[Axis::n].size();
      if (many_blocks_) {
        end = std::partition_point(row.n, end,
                                   [&](const Cut& n) { return has_room(choice_of(*row.m, n, *row.k), true); });
      }
      for (const Cut* n = row.n; n != end; ++n) {
        if (n != row.n && least_time(*row.m, *n, *row.k) >= grids_.cutoff) break;
        consider(*row.m, *n, *row.k);
      }
    }
  }

 private:
  std::vector<Row> list_rows() const {
    const std::vector<Cut>& n_cuts = cuts_[Axis::n];
    std::vector<Row> rows;
    rows.reserve(31);
    for (const Cut& k : cuts_[Axis::k]) {
      auto n = n_cuts.end();
      for (const Cut& m : cuts_[Axis::m]) {
        const int64_t most_parts = many_blocks_ ? kSaturated : problem_.cores / k.parts / m.parts;
        while (n != n_cuts.begin() && std::prev(n)->parts <= most_parts) --n;
        if (n != n_cuts.end()) rows.push_back({least_time(m, *n, k), &m, &k, &*n});
      }
    }
    return rows;
  }

  // Of one such block on a chip that does nothing else, so it rises with each size.
  Cost least_time(const Cut& m, const Cut& n, const Cut& k) const {
    const int64_t rows = std::min(m.size, rates_.size[Axis::m]), columns = std::min(n.size, rates_.size[Axis::n]);
    const int64_t depth = std::min(k.size, rates_.size[Axis::k]);
    const Cost cube =
        rates_.scale(((rows + 15) >> 4) * ((columns + 15) >> 4), depth / rates_.k_unit, rates_.cube_fractal);
    const Cost loading = rates_.scale(1, depth, rows * element_[Side::a] + columns * element_[Side::b]);
    return rates_.startup + (k.parts > 1 ? rates_.reduction : 0) + std::max(cube, loading + misses_);
  }

  GridChoice choice_of(const Cut& m, const Cut& n, const Cut& k) const {
    GridChoice grid;
    grid.single = {{m.size, n.size, k.size}};
    grid.cores = cores_for(problem_, product(m.parts, n.parts, k.parts));
    return grid;
  }

  void consider(const Cut& m, const Cut& n, const Cut& k) {
    GridChoice grid = choice_of(m, n, k);
    grid.cost = grid_cost(rates_, grid.single, grid.cores);
    const GridCost& cost = grid.cost;
    const Cost most = grids_.cutoff - cost.fixed;
    if (cost.cube >= most) return;
    const Cost write = least_write(rates_, cost, cost.size[rates_.c_rows_along_n ? Axis::n : Axis::m]);
    if (write >= most) return;
    Cost loading = 0;
    for (const Side side : {Side::b, Side::a}) {
      const InputRates& input = rates_.input[side];
      const int64_t extent = cost.size[axis_of(side)];
      const bool moves = input.stream.moves;
      grid.pass[side] = least_pass(rates_, cost, side, extent);
      grid.misses[side] = moves ? input.stream.first_miss + times(input.stream.later_miss, cost.waves[side] - 1) : 0;
      loading += grid.pass[side] + grid.misses[side];
      if (loading >= most) return;
      grid.sweep[side] = times(input.stream.later_miss, cost.waves[side]);
      grid.l0_pass[side] =
          rates_.scale(cost.rounds, cost.fractals[axis_of(side)] * cost.fractals[Axis::k], input.l0_fractal);
      const int64_t bits = !moves ? 0 : problem_.sparse && side == Side::b ? input.stream.bits / 2 : input.stream.bits;
      grid.bytes[side] = bytes_of(extent * cost.size[Axis::k], bits);
    }
    grid.handicap = grid_handicap(problem_, grid.single);
    grid.forecast = raised(forecast_grid(space_, grid, write), grid.handicap);
    if (grid.forecast < grids_.from || grid.forecast >= grids_.cutoff) return;
    if (const Cost cutoff = descent_.cutoff(grid.forecast, kGridMargin); grids_.from == 0 && cutoff < grids_.cutoff) {
      if (!has_room(grid, false)) return;
      grids_.cutoff = cutoff;
    }
    grids_.choices.push_back(grid);
  }

  // Whether the smallest base block is legal on this grid. If `leniently`, any warning is let pass: what is left
  // are the capacities, which no larger block keeps if a smaller one does not.
  bool has_room(const GridChoice& grid, bool leniently) const {
    if (descent_.hurried) return true;
    PerAxis<int64_t> base{};
    for (const Axis axis : kAxes) base[axis] = smallest_base(axis, grid.single[axis]);
    if (product(base[Axis::m], base[Axis::n], kAccumulatorBytes) > problem_.capacity[Buffer::l0c]) return false;
    if (!descent_.careful) return true;
    Space judge = space_;
    if (leniently) judge.allowed.warnings = ~uint64_t{0};
    return judge.admits_blocks(tiling_with(grid, base));
  }

  int64_t smallest_base(Axis axis, int64_t single) const {
    const int64_t seed = space_.seed.base(axis), step = std::gcd(seed, base_step(problem_, axis));
    if (problem_.base[axis].pin != 0) return seed;
    const int64_t base = round_up(base_range(space_, axis, single).least, step);
    if (axis == Axis::k || space_.forces("inner-align")) return base;
    const int64_t unit = inner_unit(problem_, axis == Axis::m ? Side::a : Side::b);
    return std::min(round_up(base, unit), round_up(std::max(base, single), step));
  }

  Descent& descent_;
  const Space& space_;
  const Problem& problem_;
  const Rates& rates_;
  Listing<GridChoice>& grids_;
  const PerAxis<std::vector<Cut>> cuts_;
  const bool many_blocks_;
  // The least that loading one element takes, and L2's misses on both operands.
  SidePair<Ticks> element_{};
  Cost misses_ = 0;
};

}  // namespace

void list_grids(Descent& descent, Listing<GridChoice>& grids) { GridLister(descent, grids).list(); }

}  // namespace tilingcalc
