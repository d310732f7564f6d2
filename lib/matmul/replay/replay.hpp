// The kernel's loops, run on the CPU. The replay carves the tiling's buffers out of the chip's, moves every block
// through them, multiplies small integers on the way and compares C with a plain product. It works out sizes and
// traffic by doing, and uses nothing of the rules, the footprint or the model, so that it can catch them out.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

// Tails count at their real size. Exact up to 2^53; the largest shapes exceed 64 bits.
struct Transfer {
  double instructions = 0, bytes = 0;

  Transfer operator+(const Transfer& more) const { return {instructions + more.instructions, bytes + more.bytes}; }
  bool operator==(const Transfer&) const = default;
};

// These counts are totals over all cores.
struct ReplayCounts {
  SidePair<Transfer> to_l1{}, scales_to_l1{}, to_l0{};
  Transfer bias, dequant_scales, c;
  double mmads = 0;

  Transfer mte2() const {
    return to_l1[Side::a] + to_l1[Side::b] + scales_to_l1[Side::a] + scales_to_l1[Side::b] + bias + dequant_scales;
  }
  Transfer mte1() const { return to_l0[Side::a] + to_l0[Side::b]; }
  bool operator==(const ReplayCounts&) const = default;
};

enum class ReplayResult : uint8_t {
  exact,    // the product is the plain one
  counted,  // too large to multiply, but every block found its place
  wrong,    // a fault, or another product
  skipped,  // too many unlike steps even to count
  partial,  // the product is the plain one, but the kernel does something here that the replay does not
};

constexpr std::string_view name_of(ReplayResult result) {
  return std::array{"exact", "counted", "wrong", "skipped", "partial"}[static_cast<size_t>(result)];
}

// It multiplies within the first four, and counts within the last.
struct ReplayLimits {
  int64_t multiplications = int64_t{1} << 30;
  int64_t stored_elements = int64_t{1} << 24;
  int64_t l0_bytes = int64_t{1} << 27;
  int64_t mmads = int64_t{1} << 20;
  int64_t steps = int64_t{1} << 23;
};

struct Replay {
  ReplayResult result = ReplayResult::skipped;
  std::string fault;    // when wrong
  ReplayCounts counts;  // unless wrong or skipped
  BufferBytes reserved{};
  std::vector<std::string> unchecked;  // what the kernel does and the replay does not; never with `exact`
};

// The tiling's fields may hold any values.
Replay replay(const Problem& problem, const Tiling& tiling, const ReplayLimits& limits = {});

}  // namespace tilingcalc
