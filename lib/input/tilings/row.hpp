// A row of values, each with its slot, made into a record. CSV and JSON both come through here, so that they read
// alike: a CSV's cell is text that spells what JSON would hold.
#pragma once

#include <span>

#include "tilingcalc/input/tilings/entry.hpp"
#include "tilingcalc/input/tilings/slots.hpp"

namespace tilingcalc {

// `values` are in step with the slots, and null where the row has nothing. `entry` holds what is known already.
// A row without fields may hold a dump in `tiling_data`, which is then searched.
void read_row(const Slots& slots, std::span<const Value> values, const Offset& offset, TilingEntry entry,
              const TakeEntry& take);

}  // namespace tilingcalc
