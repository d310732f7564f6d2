#include "tilingcalc/matmul/replay/l1_buffer.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tilingcalc::replaying {
namespace {

// The widths of a copy instruction's fields.
constexpr int64_t kCopyRows = 16384, kCopyColumns = 65535, kCopyStride = 65535;
// What L1 holds where no copy has written. No input has this value.
constexpr int8_t kStaleL1 = 9;

}  // namespace

L1Buffer::L1Buffer(const Part& part, Side side)
    : Part(part),
      side_(side),
      operand_(problem_.input[side]),
      stored_(stack_of(
          problem_, operand_.format,
          side == Side::a ? storage_of(operand_, tiling_.M, tiling_.Ka) : storage_of(operand_, tiling_.N, tiling_.Kb),
          operand_.batch)),
      iterates_batch_(calls_iterate_batch(problem_, tiling_) && operand_.position != Position::tscm),
      l1_bits_(operand_.bits),
      l0_bits_(operand_.bits) {
  if (problem_.sparse && side == Side::b) {
    // Every other element is kept, and has an index of two bits as far as L1.
    l0_bits_ = ceil_div(operand_.bits, 2);
    l1_bits_ = l0_bits_ + 1;
  }
}

// The kernel pads a block only along the axes where the type asks for more than a legal base size gives. Only a 16-bit
// VECTOR is known to be one row.
int64_t L1Buffer::block_elements() const {
  const int64_t own = tiling_.base(side_), k = tiling_.baseK;
  if (operand_.bits == 16) return operand_.format == Format::vector ? k : own * k;
  if (operand_.k_inner) return own * (operand_.bits < 16 ? round_up(k, operand_.c0) : k);
  return round_up(own, operand_.c0) * round_up(k, operand_.square);
}

Storage L1Buffer::in_fractals(int64_t own, int64_t k) const {
  const int64_t c0 = operand_.c0;
  if (operand_.format == Format::vector) return {1, round_up(k, c0), c0, true};
  if (operand_.k_inner) return {round_up(own, kFractal), round_up(k, c0), c0, true};
  return {round_up(k, operand_.square), round_up(own, operand_.square), c0, false};
}

bool L1Buffer::is_transposed_in_ub() const {
  return problem_.chip->matmul.transposes_b_in_ub && side_ == Side::b && operand_.bits == 8 && !operand_.k_inner;
}

L1Buffer::View L1Buffer::as_written(const Held& content) const {
  const int64_t own = content.patch.own.size, k = content.patch.k.size, c0 = operand_.c0;
  View view{in_fractals(own, k), content.start * slot_elements_};
  if (is_transposed_in_ub() && operand_.format != Format::nz) {
    view.storage = {round_up(own, c0), round_up(k, c0), c0, true};
  } else if ((is_transposed_in_ub() && k > kFractal) || iterates_batch_) {
    // These copies pad the rows to a fractal, and not to the squares that are transposed. The transposition in UB
    // allows for that only when a single fractal is all there is.
    view.storage.rows = std::min(view.storage.rows, round_up(rows_of(content.patch).size, kFractal));
  }
  if (iterates_batch_) {
    const int64_t within_copy = content.start % per_copy_;
    view.start = (content.start - within_copy) * padded_elements(own, k) + within_copy * copy_stride_;
  }
  return view;
}

L1Buffer::View L1Buffer::as_read(const Held& content) const {
  const int64_t own = content.patch.own.size, k = content.patch.k.size, c0 = operand_.c0;
  View view{in_fractals(own, k), content.start * (iterates_batch_ ? padded_elements(own, k) : slot_elements_)};
  // What was transposed from ND is read like any transposed B, whose N is padded to a fractal.
  if (is_transposed_in_ub() && operand_.format != Format::nz) {
    view.storage = {round_up(own, kFractal), round_up(k, c0), c0, true};
  }
  return view;
}

// MDL steps from one block of a transposed int8 B to the next in whole C0. The outer product takes the second block of
// a full pair along with the first.
int64_t L1Buffer::read_offset_along_own(const Patch& held, const Patch& block) const {
  const int64_t packed = block.own.start - held.own.start, base = tiling_.base(side_);
  if (side_ != Side::b || operand_.dtype != Dtype::int8 || !operand_.k_inner || operand_.position == Position::tscm ||
      problem_.kernel_template != Template::mdl || problem_.chip->matmul.transposes_b_in_ub) {
    return packed;
  }
  const int64_t index = packed / base;
  const bool is_paired = problem_.schedule == Schedule::outer && tiling_.iterateOrder == 0 && block.own.size == base;
  const int64_t second = is_paired ? index % 2 : 0;
  return (index - second) * round_up(base, operand_.c0) + second * base;
}

void L1Buffer::allocate(int64_t slots, int64_t slot_elements) {
  slots_ = slots;
  slot_elements_ = slot_elements;
  machine_.reserve(Buffer::l1, bytes_of(product(slots, slot_elements), l1_bits_), name_of(side_));
  if (operand_.position == Position::vecout) {
    const int64_t whole = padded_elements(tiling_.single(side_), tiling_.singleCoreK);
    machine_.reserve(Buffer::ub, bytes_of(whole, l1_bits_), name_of(side_));
  }
  if (matrices_ != nullptr) l1_.assign(slots * slot_elements, kStaleL1);
}

// Without a fixpipe, ragged rows are padded in UB, and an int8 B is transposed from one half of it to the other.
void L1Buffer::borrow_ub(const Patch& patch) const {
  constexpr int64_t kRowsAtOnce = 8;
  if (!problem_.chip->matmul.converts_nd_in_ub || problem_.chip->has_fixpipe) return;
  if (operand_.format == Format::nd && columns_of(patch).size % operand_.c0 != 0) {
    machine_.borrow(Buffer::ub, round_up(rows_of(patch).size, kRowsAtOnce) * kBlockBytes, "padding ragged rows");
  }
  if (!is_transposed_in_ub()) return;
  int64_t half = padded_elements(patch.own.size, patch.k.size);
  if (operand_.format == Format::nd && problem_.kernel_template == Template::mdl) {
    // MDL asks for halves of a whole window, and measures that by A's step along K.
    half = std::max(half, product(tiling_.baseK, tiling_.stepKa, tiling_.baseN, tiling_.stepN));
  }
  machine_.borrow(Buffer::ub, product(half, 2), "transposing B");
}

// NZ is copied in strips of C0 columns, which the kernel counts from the address of the core's first element.
void L1Buffer::expect_whole_strips(const Patch& core, const Patch& patch) {
  const Span& columns = columns_of(patch);
  const int64_t c0 = operand_.c0, first = columns_of(core).start;
  if ((columns.start - first) % c0 != 0) {
    throw Stop(
        fmt::format("a copy of {} starts at column {}, inside a fractal of {}", name_of(side_), columns.start, c0));
  }
  if (first % c0 != 0 && first / c0 != (columns.end() - 1) / c0) {
    machine_.misplace(fmt::format("{} is copied from column {}, inside a fractal of {}, and on into its next row",
                                  name_of(side_), first, c0));
  }
  if (first % c0 != 0 || (rows_of(patch).start % kFractal != 0 && !problem_.chip->has_fixpipe)) {
    machine_.leave_unchecked("what a copy that starts inside an NZ fractal brings along");
  }
}

void L1Buffer::issue_copy(const Patch& core, const Patch& patch, int64_t matrices) {
  const char* name = name_of(side_);
  const Span &rows = rows_of(patch), &columns = columns_of(patch);
  if (const int64_t elements = padded_elements(patch.own.size, patch.k.size); elements > slot_elements_) {
    throw Stop(fmt::format("a {} x {} copy of {} is padded to {} elements, and overruns its slot of {} in L1",
                           patch.own.size, patch.k.size, name, elements, slot_elements_));
  }
  if (operand_.position == Position::tscm) return;
  if (rows.size > kCopyRows || columns.size > kCopyColumns) {
    throw Stop(fmt::format("no copy takes {} rows by {} columns of {}", rows.size, columns.size, name));
  }
  if (columns.start * operand_.bits % 8 != 0) throw Stop(fmt::format("a copy of {} starts inside a byte", name));
  if (operand_.format == Format::nz) expect_whole_strips(core, patch);
  borrow_ub(patch);
  machine_.count(machine_.counts.to_l1[side_], matrices * rows.size * columns.size, l1_bits_);
}

void L1Buffer::move(const View& source, const Patch& part, const Held& content) {
  const View target = as_written(content);
  const std::vector<int8_t> values = matrices_->read(side_, source.start, source.storage, part.own, part.k);
  const int8_t* const rows = values.data();
  int8_t* const slot = &l1_[target.start];
  for_each_element(target.storage, {0, part.own.size}, {0, part.k.size},
                   [=](int64_t own, int64_t k, int64_t offset) { slot[offset] = rows[own * part.k.size + k]; });
}

// A core is handed the address of its block's first element.
int64_t L1Buffer::address_of(int64_t matrix, const Patch& core) const {
  return sum(product(matrix, stored_.stride), stored_.storage.offset(core.own.start, core.k.start));
}

void L1Buffer::copy_in(int64_t matrix, const Patch& core, const Held& content) {
  const Patch& patch = content.patch;
  issue_copy(core, patch, 1);
  if (matrices_ == nullptr) return;
  const Patch within{{patch.own.start - core.own.start, patch.own.size}, {patch.k.start - core.k.start, patch.k.size}};
  move({stored_.storage, address_of(matrix_of(problem_, side_, matrix), core)}, within, content);
}

// IterateBatch takes each matrix to be no larger than the core's block.
void L1Buffer::copy_batch(const Span& matrices, const Patch& core) {
  Stack source = stack_of(problem_, operand_.format, storage_of(operand_, core.own.size, core.k.size), operand_.batch);
  if (is_interleaved(problem_, operand_.format)) source.storage = stored_.storage;
  if (!takes_pitches_from_core(problem_, operand_.format)) source = stored_;
  if ((matrices.size > 1 && source.stride != stored_.stride) ||
      (rows_of(core).size > 1 && source.storage.width != stored_.storage.width)) {
    machine_.misplace(fmt::format("IterateBatch reads {} with the pitches of a core's {} x {} block", name_of(side_),
                                  core.own.size, core.k.size));
  }

  // It copies half of the matrices at a time, so that the first half is multiplied while the second arrives.
  per_copy_ = ceil_div(matrices.size, 2);
  copy_stride_ = as_written({core, 0}).storage.elements();
  if (problem_.chip->matmul.long_rows_need_option) {
    // Both strides have 16 bits. The kernel copies matrices singly when the source's is too long, but lets L1's wrap.
    if (source.stride >= kCopyStride) per_copy_ = 1;
    copy_stride_ %= kCopyStride + 1;
  }
  machine_.loop(ceil_div(matrices.size, per_copy_), 1, 0,
                [&](int64_t copy) { issue_copy(core, core, matrices.piece(copy, per_copy_).size); });
  if (matrices_ == nullptr) return;
  const int64_t first = address_of(matrices.start, core);
  for (int64_t slot = 0; slot < matrices.size; ++slot) {
    move({source.storage, sum(first, slot * source.stride)}, {{0, core.own.size}, {0, core.k.size}}, {core, slot});
  }
}

std::vector<int8_t> L1Buffer::load(const Held& content, const Patch& block) const {
  const char* name = name_of(side_);
  const Patch& held = content.patch;
  const Span own{read_offset_along_own(held, block), block.own.size}, k{block.k.start - held.k.start, block.k.size};
  const View source = as_read(content), written = as_written(content);
  const int64_t last = source.start + source.storage.offset(own.end() - 1, k.end() - 1);
  if (last >= slots_ * slot_elements_) throw Stop(fmt::format("a load of {} overruns its buffer in L1", name));
  const int64_t last_written =
      written.start + written.storage.offset(block.own.end() - 1 - held.own.start, k.end() - 1);
  if (last != last_written) {
    machine_.misplace(fmt::format("a load of {} looks for an element at {} in L1, but the copy put it at {}", name,
                                  last, last_written));
  }
  return matrices_ != nullptr ? gathered(&l1_[source.start], source.storage, own, k) : std::vector<int8_t>();
}

}  // namespace tilingcalc::replaying
