// One input's slots in L1, with the kernel's own address arithmetic. The copy that fills a slot and the load that
// reads it each work out their pitches for themselves, as in the kernel, and nothing makes them agree.
#pragma once

#include <cstdint>
#include <vector>

#include "tilingcalc/matmul/replay/queues.hpp"
#include "tilingcalc/matmul/replay/stack.hpp"

namespace tilingcalc::replaying {

class L1Buffer : Part {
 public:
  L1Buffer(const Part& part, Side side);

  // The elements that the kernel allows for one base block, and that a patch takes in whole fractals.
  int64_t block_elements() const;
  int64_t padded_elements(int64_t own, int64_t k) const { return in_fractals(own, k).elements(); }
  int64_t l0_bits() const { return l0_bits_; }

  // Takes the room for the slots.
  void allocate(int64_t slots, int64_t slot_elements);
  // Copies part of a core's block of the matrix that goes into C's `matrix`.
  void copy_in(int64_t matrix, const Patch& core, const Held& content);
  // Copies a core's block of each of the input's `matrices` into slots 0, 1 and so on.
  void copy_batch(const Span& matrices, const Patch& core);
  // Gives a base block row by row along M or N.
  std::vector<int8_t> load(const Held& content, const Patch& block) const;

 private:
  // An address in global memory or in L1, and the pitches that go with it.
  struct View {
    Storage storage;
    int64_t start = 0;
  };

  const Span& rows_of(const Patch& patch) const { return operand_.k_inner ? patch.own : patch.k; }
  const Span& columns_of(const Patch& patch) const { return operand_.k_inner ? patch.k : patch.own; }
  // How a patch lies in L1 or L0: in whole fractals, and whole squares of them where the load to L0 transposes.
  Storage in_fractals(int64_t own, int64_t k) const;
  bool is_transposed_in_ub() const;
  View as_written(const Held& content) const;
  View as_read(const Held& content) const;
  int64_t address_of(int64_t matrix, const Patch& core) const;
  int64_t read_offset_along_own(const Patch& held, const Patch& block) const;
  void issue_copy(const Patch& core, const Patch& patch, int64_t matrices);
  void expect_whole_strips(const Patch& core, const Patch& patch);
  void borrow_ub(const Patch& patch) const;
  void move(const View& source, const Patch& part, const Held& content);

  const Side side_;
  const Operand& operand_;
  // How the kernel believes the input is stored, going by the tiling's M, N, Ka and Kb.
  const Stack stored_;
  const bool iterates_batch_;
  int64_t l1_bits_, l0_bits_;
  int64_t slots_ = 0, slot_elements_ = 0;
  // How many matrices of the batch the last copy brought into L1, and how far apart it put them.
  int64_t per_copy_ = 1, copy_stride_ = 0;
  std::vector<int8_t> l1_;
};

}  // namespace tilingcalc::replaying
