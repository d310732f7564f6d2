// How the matrices of a batch lie in global memory, and how many of them the kernel takes at once.
#pragma once

#include <cstdint>
#include <vector>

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

// How many elements from the start of a matrix it takes to hold a rectangle of it.
inline int64_t reach_of(const Storage& storage, const Span& firsts, const Span& seconds) {
  return storage.offset(firsts.end() - 1, seconds.end() - 1) + 1;
}

// Calls visit(i, j, offset) for each element of a rectangle, where i and j count from its corner. A visitor should
// capture by value, or each byte that it stores makes the compiler load its captures again.
template <typename Visit>
void for_each_element(const Storage& storage, Span firsts, Span seconds, Visit visit) {
  // An offset is the sum of a part for each axis, which saves dividing for every element.
  std::vector<int64_t> along(seconds.size);
  for (int64_t j = 0; j < seconds.size; ++j) along[j] = storage.offset(0, seconds.start + j);
  for (int64_t i = 0; i < firsts.size; ++i) {
    const int64_t row = storage.offset(firsts.start + i, 0);
    for (int64_t j = 0; j < seconds.size; ++j) visit(i, j, row + along[j]);
  }
}

// Gives a rectangle of a matrix row by row, whichever way it is stored.
template <typename Value>
std::vector<Value> gathered(const Value* matrix, const Storage& storage, Span firsts, Span seconds) {
  std::vector<Value> values(firsts.size * seconds.size);
  Value* const rows = values.data();
  for_each_element(storage, firsts, seconds,
                   [=](int64_t i, int64_t j, int64_t offset) { rows[i * seconds.size + j] = matrix[offset]; });
  return values;
}

}  // namespace tilingcalc::replaying
