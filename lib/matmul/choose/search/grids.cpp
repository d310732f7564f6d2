#include <numeric>

#include "tilingcalc/matmul/choose/search/cuts.hpp"
#include "tilingcalc/matmul/choose/search/effort.hpp"
#include "tilingcalc/matmul/choose/search/forecast.hpp"
#include "tilingcalc/matmul/choose/search/ladder.hpp"
#include "tilingcalc/matmul/problem/alignment.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"

namespace tilingcalc {
namespace {

// The grids that share a cut of M and one of K, from the finest cut of N that the cores allow.
struct GridRow {
  Cost least_time = 0;
  const Cut *m, *k, *n;
};

// The least that one element takes to move, as a core sees it.
struct ElementTime {
  Ticks aligned = 0, misaligned = 0;
  int64_t mask = 0;  // a cut of its rows at a size with any of these bits is misaligned

  ElementTime() = default;
  explicit ElementTime(const Stream& stream) {
    if (!stream.moves) return;
    aligned = misaligned = (stream.byte + stream.line_byte) * stream.bits / 8;
    if (stream.pitch_bits == 0) return;
    const int64_t bits = 8 * power_of_two_in(stream.alignment);
    misaligned = (stream.misaligned_byte + stream.line_byte) * stream.bits / 8;
    mask = std::max<int64_t>(1, bits / alignment_of(stream.bits)) - 1;
    if (stream.pitch_bits % bits != 0) aligned = misaligned;
  }

  Ticks at(const Cut& cut) const { return cut.parts > 1 && (cut.size & mask) != 0 ? misaligned : aligned; }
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
      const bool is_converted = problem_.input[side].format == Format::nd && !rates_.norm && converts_within_ub(space_);
      const BufferBytes& capacity = problem_.capacity;
      window_[side] =
          is_converted ? std::clamp<int64_t>(capacity[Buffer::ub] / 2, 1, capacity[Buffer::l1]) : capacity[Buffer::l1];
      const Stream& stream = rates_.input[side].stream;
      if (!stream.moves) continue;
      input_[side] = ElementTime(stream);
      shared_[side] = stream.l2_byte * stream.bits / 8;
      misses_ += stream.first_miss;
    }
  }

  void list() {
    std::vector<GridRow> rows = list_rows();
    if (rows.empty()) return;
    // The likeliest row goes first, to set the cutoff for the others.
    std::swap(rows.front(), *std::ranges::min_element(rows, {}, &GridRow::least_time));
    for (const GridRow& row : rows) {
      const Cut* end = cuts_[Axis::n].data() + cuts_[Axis::n].size();
      if (many_blocks_) {
        end = std::partition_point(row.n, end,
                                   [&](const Cut& n) { return has_room(choice_of(*row.m, n, *row.k), true); });
      }
      for (const Cut* n = row.n; n != end; ++n) {
        const Cost least = n == row.n ? row.least_time : least_time(*row.m, *n, *row.k, true);
        if (least < grids_.cutoff) {
          consider(*row.m, *n, *row.k);
        } else if (n + 1 != end && least_time(*row.m, *n, *row.k, false) >= grids_.cutoff) {
          break;
        }
      }
    }
  }

 private:
  std::vector<GridRow> list_rows() const {
    const std::vector<Cut>& n_cuts = cuts_[Axis::n];
    std::vector<GridRow> rows;
    rows.reserve(31);
    for (const Cut& k : cuts_[Axis::k]) {
      auto n = n_cuts.end();
      for (const Cut& m : cuts_[Axis::m]) {
        const int64_t most_parts = many_blocks_ ? kSaturated : problem_.cores / k.parts / m.parts;
        while (n != n_cuts.begin() && std::prev(n)->parts <= most_parts) --n;
        if (n != n_cuts.end()) rows.push_back({least_time(m, *n, k, true), &m, &k, &*n});
      }
    }
    return rows;
  }

  // Quicker than the model and below it. With `as_cut` false it takes N to be cut as well as N can be, for
  // alignment and for L2, and so it rises with that cut.
  Cost least_time(const Cut& m, const Cut& n, const Cut& k, bool as_cut) const {
    const int64_t rows = std::min(m.size, rates_.size[Axis::m]), columns = std::min(n.size, rates_.size[Axis::n]);
    const int64_t depth = std::min(k.size, rates_.size[Axis::k]);
    const int64_t fractals = ((rows + kFractal - 1) >> 4) * ((columns + kFractal - 1) >> 4);
    const Cost cube = rates_.scale(fractals, depth / rates_.k_unit, rates_.cube_fractal);
    if (rates_.startup + cube >= grids_.cutoff) return kSaturated;
    const Cut n_cut{n.size, as_cut ? n.parts : 1};
    const Ticks a = input_[Side::a].at(rates_.input[Side::a].k_inner ? k : m);
    const Ticks b = input_[Side::b].at(rates_.input[Side::b].k_inner ? k : n_cut);
    const int64_t all_rows = rows * m.parts, all_columns = as_cut ? columns * n.parts : rates_.size[Axis::n];
    const Ticks per_k_a = std::max(rows * a, product(all_rows, shared_[Side::a], n_cut.parts * k.parts));
    const Ticks per_k_b = std::max(columns * b, product(all_columns, shared_[Side::b], m.parts * k.parts));
    const Cost loading = rates_.scale(1, depth, sum(per_k_a, per_k_b));
    const Cost writing = rates_.scale(rows, columns, output_.at(rates_.c_rows_along_n ? n_cut : m));
    const Cost least = std::max(descent_.overhead, rates_.startup + std::max({cube, loading + misses_, writing}));
    return least + (k.parts > 1 ? rates_.reduction + times(rates_.reduction_per_part, k.parts) : 0);
  }

  GridChoice& choice_of(const Cut& m, const Cut& n, const Cut& k) {
    grid_.single = {{m.size, n.size, k.size}};
    grid_.cores = cores_for(problem_, product(m.parts, n.parts, k.parts));
    return grid_;
  }

  void consider(const Cut& m, const Cut& n, const Cut& k) {
    GridChoice& grid = choice_of(m, n, k);
    grid.cost = grid_cost(rates_, grid.single, grid.cores);
    const GridCost& cost = grid.cost;
    const Cost most = grids_.cutoff - cost.fixed;
    if (cost.cube >= most) return;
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
    const Cost write = least_write(rates_, cost, cost.size[rates_.c_rows_along_n ? Axis::n : Axis::m]);
    if (write >= most) return;
    grid.window = window_;
    grid.latency = latency_of(rates_, grid, 1);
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
  SidePair<int64_t> window_{};
  SidePair<ElementTime> input_{};
  const ElementTime output_{rates_.c};
  SidePair<Ticks> shared_{};  // what an element takes of L2's time
  Cost misses_ = 0;
  GridChoice grid_;  // the one at hand
};

}  // namespace

void list_grids(Descent& descent, Listing<GridChoice>& grids) { GridLister(descent, grids).list(); }

}  // namespace tilingcalc
