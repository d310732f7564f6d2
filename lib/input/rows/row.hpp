// A row of values, each with its slot, made into a Case. Tables and JSON both come through here, so that they read
// alike: a table's cell is text that spells what JSON would hold.
#pragma once

#include "tilingcalc/input/read_cases.hpp"
#include "tilingcalc/input/rows/slots.hpp"

namespace tilingcalc {

// Tells whether the request has another value for the key. A chip and its family agree. Throws InputError.
bool contradicts(const Request& request, Key key, const Value& value);

// Reads a value for each slot, which is null where the row has nothing, and hands the row over. `row` holds what is
// known already. The row's error is `fault`, or else the first value that is bad. A row without fields may hold a dump
// in `tiling_data`, which is then searched.
void read_row(const Slots& slots, std::span<const Value> values, const Reading& reading, Case row,
              std::string fault = "");

}  // namespace tilingcalc
