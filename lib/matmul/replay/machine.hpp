// What the replayed kernel runs on: buffers that refuse more than they have, and a meter.
#pragma once

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "tilingcalc/matmul/replay/replay.hpp"

namespace tilingcalc::replaying {

// The kernel did what a device would not survive, or would get wrong.
struct Stop : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct OutOfSteps {};

// A stretch of an axis.
struct Span {
  int64_t start = 0, size = 0;

  int64_t end() const { return start + size; }
  bool contains(const Span& part) const { return start <= part.start && part.end() <= end(); }
  // The piece numbered `index` when this is cut every `length`. The last is a tail.
  Span piece(int64_t index, int64_t length) const {
    return {start + index * length, std::min(length, size - index * length)};
  }
};

class Machine {
 public:
  // With `skips_repeats`, loops run one round of those that are alike and count it for all.
  Machine(const Problem& problem, bool skips_repeats, int64_t steps);

  // Throws Stop when the buffer has no room left.
  void reserve(Buffer buffer, int64_t bytes, std::string_view what);
  // Like reserve(), but for scratch space, which is free again at once.
  void borrow(Buffer buffer, int64_t bytes, std::string_view what) const;
  // Notes something that the kernel does and the replay does not.
  void leave_unchecked(std::string_view what);
  // Notes that the kernel looks for data where it does not lie. That shows a wrong C even without multiplying.
  void misplace(std::string_view how) {
    if (misplaced.empty()) misplaced = how;
  }

  void count(Transfer& transfer, int64_t elements, int64_t bits) const {
    transfer = transfer + Transfer{weight_, weight_ * static_cast<double>(elements * bits) / 8};
  }
  // Throws OutOfSteps.
  void count_mmad();

  // Calls visit(0) to visit(count - 1). The caller promises that after `lead` steps, and but for the last step, the
  // loop does the same every `period`.
  template <typename Visit>
  void loop(int64_t count, int64_t period, int64_t lead, const Visit& visit) {
    const int64_t head = (lead / period + 1) * period;
    const int64_t repeats = skips_repeats_ && head < count ? (count - 1 - head) / period : 0;
    const double weight = weight_;
    for (int64_t step = 0; step < count; ++step) {
      if (repeats > 1 && step == head) weight_ = weight * static_cast<double>(repeats);
      if (repeats > 1 && step == head + period) {
        weight_ = weight;
        step = head + repeats * period;
      }
      visit(step);
    }
  }

  ReplayCounts counts;
  BufferBytes reserved{};
  std::vector<std::string> unchecked;
  std::string misplaced;  // the first of them

 private:
  BufferBytes size_;
  bool skips_repeats_;
  int64_t steps_left_;
  double weight_ = 1;
};

class Matrices;

// What all parts of the replayed kernel work with. Without matrices they only count.
struct Part {
  const Problem& problem_;
  const Tiling& tiling_;
  Machine& machine_;
  Matrices* matrices_;
};

}  // namespace tilingcalc::replaying
