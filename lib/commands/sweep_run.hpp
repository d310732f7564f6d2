// One run of `sweep`: rows from the flags and the file, through the stream, to the output and the summary.
#pragma once

#include <functional>

#include "tilingcalc/commands/invocation.hpp"

namespace tilingcalc {

// Any thread may call it.
using RowTiler = std::function<Record(const Case&)>;

// `combinations` counts those of the flags. Returns the worst status of any row. Throws InputError when the file as a
// whole cannot be read or the output cannot be written.
Status run_sweep(Invocation& call, uint64_t combinations, const RowTiler& tile);

}  // namespace tilingcalc
