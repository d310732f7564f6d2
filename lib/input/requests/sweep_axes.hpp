// Lists and ranges from flags. Each flag is an axis, and the sweep is their product: axes are nested in the order of
// the request keys, whatever the order of the flags, and the last varies fastest. A range is never spelled out, so
// its length costs no memory.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tilingcalc/core/request.hpp"

namespace tilingcalc {

struct SweepAxis {
  // Evenly spaced numbers or, for a key that is no size, one text.
  struct Run {
    int64_t first = 0, step = 0, count = 1;
    std::string text;
  };

  Key key = Key::m;
  std::vector<Run> runs;

  uint64_t size() const;
};

void set_value(Request& request, Key key, const SweepAxis::Run& run, int64_t index);

// Reads items that are separated by commas. For sizes an item may be FIRST:LAST, FIRST:LAST:STEP or FIRST:LAST:xFACTOR.
// Throws InputError, which does not name the flag.
SweepAxis parse_axis(Key key, std::string_view text);

// Puts the axes in order, and returns the size of their product. Throws InputError past limits::kSweepRequests.
uint64_t arrange_axes(std::vector<SweepAxis>& axes);

// The axes that have one value.
Request fixed_flags(std::span<const SweepAxis> axes);

// Tells whether `row` leaves nothing for `key` to set. `dtype` and `batch` stand for two keys each.
bool gives(const Request& row, Key key);

// Hands over `row` with each combination of the axes that it leaves open.
void for_each_combination(const Request& row, std::span<const SweepAxis> axes,
                          const std::function<void(Request)>& take);

}  // namespace tilingcalc
