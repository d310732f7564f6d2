// How the matrices of a batch lie in global memory, and how many of them the kernel takes at once.
#pragma once

#include <algorithm>
#include <cstdint>

#include "tilingcalc/matmul/problem/storage.hpp"
#include "tilingcalc/matmul/replay/machine.hpp"

namespace tilingcalc::replaying {

// Each matrix is stored as `storage` says, and starts `stride` elements after the one before.
struct Stack {
  Storage storage;
  int64_t stride = 0;
};

// BSNGD and SBNGD put the matrices side by side, so that a row of one is followed by the same row of the next.
inline bool is_interleaved(const Problem& problem, Format format) {
  return format != Format::nz &&
         (problem.batch_layout == BatchLayout::bsngd || problem.batch_layout == BatchLayout::sbngd);
}

inline Stack stack_of(const Problem& problem, Format format, Storage one, int64_t matrices) {
  if (!is_interleaved(problem, format)) return {one, one.elements()};
  const int64_t stride = one.columns;
  one.columns = one.width = stride * matrices;
  return {one, stride};
}

// The other kernel for a batch loops a plain Matmul over the matrices.
inline bool calls_iterate_batch(const Problem& problem, const Tiling& tiling) {
  return problem.iterates_batch() || problem.needs_batch_num || (problem.is_batched() && tiling.BatchNum != 0);
}

// Where IterateBatch is known to work out pitches and strides from a core's sizes. Elsewhere it is taken to be right.
inline bool takes_pitches_from_core(const Problem& problem, Format format) {
  return format == Format::nd &&
         (problem.batch_layout == BatchLayout::normal || problem.batch_layout == BatchLayout::bsngd);
}

inline int64_t matrices_per_call(const Problem& problem, const Tiling& tiling) {
  return calls_iterate_batch(problem, tiling) ? tiling.BatchNum : 1;
}

// The matrices of C that are computed in the same call as `matrix`.
inline Span call_of(const Problem& problem, const Tiling& tiling, int64_t matrix) {
  const int64_t at_once = matrices_per_call(problem, tiling);
  return Span{0, problem.batch}.piece(matrix / at_once, at_once);
}

// Calls visit(offset, done, length) for each stretch of a stored row's `columns` that lies in one piece in memory.
// `done` counts the columns before it.
template <typename Visit>
void for_each_run(const Storage& storage, int64_t row, const Span& columns, const Visit& visit) {
  const int64_t strip_elements = storage.rows * storage.width;
  int64_t within = columns.start % storage.width;
  int64_t row_start = columns.start / storage.width * strip_elements + row * storage.width;
  for (int64_t done = 0; done < columns.size; row_start += strip_elements, within = 0) {
    const int64_t length = std::min(storage.width - within, columns.size - done);
    visit(row_start + within, done, length);
    done += length;
  }
}

}  // namespace tilingcalc::replaying
