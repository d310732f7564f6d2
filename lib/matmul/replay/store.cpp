#include "tilingcalc/matmul/replay/store.hpp"

#include <fmt/core.h>

namespace tilingcalc::replaying {
namespace {

constexpr int64_t kColumnScaleBytes = 8;
// What a store that is wider than its block writes beyond it.
constexpr int32_t kStaleL0C = 1009;

}  // namespace

Store::Store(const Part& part)
    : Part(part),
      stored_(stack_of(problem_, problem_.c.format, storage_of(problem_.c, tiling_.M, tiling_.N), problem_.batch)),
      adds_to_c_(tiling_.singleCoreK < problem_.size[Axis::k]),
      row_unit_(storage_of(problem_.c, 1, 1).columns) {
  reserve_ub();
  if (problem_.dequant == Dequant::tensor && problem_.chip->has_bias_table()) {
    machine_.reserve(Buffer::l1, tiling_.baseN * kColumnScaleBytes, "the dequantisation scales");
  }
  if (!adds_to_c_) return;
  if (problem_.c.bits == 8 && !problem_.deterministic) machine_.leave_unchecked("quantising each part of K to 8 bits");
  if (matrices_ != nullptr) matrices_->zero_c();
}

void Store::reserve_ub() {
  const int64_t block = bytes_of(product(tiling_.baseM, tiling_.baseN), problem_.c.bits);
  if (problem_.chip->has_fixpipe) {
    if (problem_.c.position == Position::vecin) machine_.reserve(Buffer::ub, block, "C");
    return;
  }
  // The scales lie at transLength, whatever else is in UB.
  if (problem_.dequant == Dequant::tensor) {
    const int64_t end = int64_t{tiling_.transLength} + tiling_.baseN * kColumnScaleBytes;
    machine_.borrow(Buffer::ub, end - machine_.reserved[Buffer::ub], "the dequantisation scales");
  }
  const bool has_ragged_tail = tiling_.singleCoreN % c0_of(problem_.c.dtype) != 0;
  machine_.reserve(Buffer::ub, block + (has_ragged_tail ? kBlockBytes : 0), "C");
}

// IterateBatch is handed the address of its first matrix, and takes the others to be as large as a core's block.
void Store::start(int64_t matrix, const Span& core_columns) {
  const Output& c = problem_.c;
  const int64_t first = call_of(problem_, tiling_, matrix).start;
  const Stack of_core = stack_of(problem_, c.format, storage_of(c, tiling_.singleCoreM, tiling_.singleCoreN), 1);
  const int64_t stride = takes_pitches_from_core(problem_, c.format) ? of_core.stride : stored_.stride;
  if (matrix != first && stride != stored_.stride) {
    machine_.misplace(
        fmt::format("IterateBatch puts the matrices of C {} elements apart, not {}", stride, stored_.stride));
  }
  start_ = sum(product(first, stored_.stride), product(matrix - first, stride));
  const bool is_last = core_columns.end() == problem_.size[Axis::n];
  columns_end_ = is_last ? round_up(core_columns.end(), row_unit_) : core_columns.end();
}

int64_t Store::stored_width(int64_t width) {
  if (problem_.chip->has_fixpipe || row_unit_ > 1) return round_up(width, row_unit_);
  // From UB, rows go out in units of 32 bytes.
  const int64_t unit = c0_of(problem_.c.dtype);
  switch (problem_.c.bits) {
    case 8:
      if (width % unit != 0) machine_.leave_unchecked("the values in an 8-bit store that ends inside 32 bytes");
      return round_up(width, unit);
    // A ragged last unit is moved back to end with the row, which takes a row of at least one unit.
    case 16: return std::max(width, unit);
    default:
      if (width % kFractal != 0) machine_.leave_unchecked("gathering the ragged tail of a 32-bit C in UB");
      return width;
  }
}

void Store::write(const Span& rows, const Span& columns, const int32_t* sums) {
  const Output& c = problem_.c;
  if (problem_.dequant == Dequant::tensor) {
    machine_.count(machine_.counts.dequant_scales, columns.size, 8 * kColumnScaleBytes);
  }
  const int64_t bits = adds_to_c_ && problem_.deterministic ? 8 * kAccumulatorBytes : c.bits;
  if (c.position != Position::co1) machine_.count(machine_.counts.c, rows.size * columns.size, bits);

  if (c.format == Format::nz && columns.start % row_unit_ != 0) {
    throw Stop(fmt::format("a store of C starts at column {}, inside a fractal of {}", columns.start, row_unit_));
  }
  if (c.format == Format::nz && rows.start % kFractal != 0 && !problem_.chip->has_fixpipe) {
    machine_.leave_unchecked("a store that starts between the rows of an NZ fractal");
  }
  const Span stored{columns.start, stored_width(columns.size)};
  if (stored.end() > columns_end_ && c.position == Position::gm) {
    throw Stop(fmt::format("a store of {} columns of C is widened to {}, and overruns the core's last column {}",
                           columns.size, stored.size, columns_end_ - 1));
  }
  if (matrices_ == nullptr) return;

  // What falls on a row's padding does no harm.
  const Span written{stored.start, c.position == Position::gm
                                       ? std::min(stored.size, problem_.size[Axis::n] - stored.start)
                                       : columns.size};
  int32_t* const matrix = matrices_->outputs(start_, reach_of(stored_.storage, rows, written));
  for_each_element(stored_.storage, rows, written, [&](int64_t m, int64_t n, int64_t offset) {
    matrix[offset] = (n < columns.size ? sums[m * columns.size + n] : kStaleL0C) + (adds_to_c_ ? matrix[offset] : 0);
  });
}

}  // namespace tilingcalc::replaying
