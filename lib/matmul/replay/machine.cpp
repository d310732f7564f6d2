#include "tilingcalc/matmul/replay/machine.hpp"

#include <fmt/core.h>

#include "tilingcalc/core/arithmetic.hpp"

namespace tilingcalc::replaying {

Machine::Machine(const Problem& problem, bool skips_repeats, int64_t steps)
    : size_(problem.capacity), skips_repeats_(skips_repeats), steps_left_(steps) {
  // Without mix mode no messages pass, and the bytes kept for them are there to use.
  const Profile& chip = *problem.chip;
  if (problem.mode == Mode::cube && size_[Buffer::l1] + chip.reserved_size >= chip.l1_size) {
    size_[Buffer::l1] = chip.l1_size;
  }
}

void Machine::reserve(Buffer buffer, int64_t bytes, std::string_view what) {
  borrow(buffer, bytes, what);
  reserved[buffer] += bytes;
}

void Machine::borrow(Buffer buffer, int64_t bytes, std::string_view what) const {
  const int64_t left = size_[buffer] - reserved[buffer];
  if (bytes > left) {
    throw Stop(fmt::format("{} has {} bytes left for {}, not {}", title_of(buffer), left, what,
                           bytes == kSaturated ? "over 2^63" : std::to_string(bytes)));
  }
}

void Machine::leave_unchecked(std::string_view what) {
  if (std::ranges::find(unchecked, what) == unchecked.end()) unchecked.emplace_back(what);
}

void Machine::count_mmad() {
  if (--steps_left_ < 0) throw OutOfSteps{};
  counts.mmads += weight_;
}

}  // namespace tilingcalc::replaying
