// Finding TCubeTiling in an operator's tiling data. The struct has no signature, but most of its fields keep to a few
// values, even in a tiling that is wrong; the place where nearly all of them do is the struct.
#pragma once

#include "tilingcalc/input/read_cases.hpp"
#include "tilingcalc/input/tilings/dump.hpp"

namespace tilingcalc {

// Tells whether the dump holds at least one TCubeTiling.
bool holds_tiling(const Dump& dump);

// Gives `take` a copy of `entry` for each tiling that `offset` asks for, with its place. When there is none, or it
// is ambiguous, one unreadable entry says so.
void locate_tilings(const Dump& dump, const Offset& offset, Case entry, const TakeCase& take);

}  // namespace tilingcalc
