// What a row that was timed on a device has to gain.
#pragma once

#include <optional>

#include "tilingcalc/core/record.hpp"

namespace tilingcalc {

// A number among the record's extras, which a table gives as text.
std::optional<double> extra_number(const Record& record, std::string_view name);

// Adds `gain_us` to a record that has `measured_us`: the measured time less the estimate, over all of its calls.
void add_gain(Record& record);

// The estimate that a gain is counted from. It is the cold one where the warm one needs more than device memory gives,
// since a model's weights are seldom in L2. The record must have an estimate.
double reachable_us(const Record& record);

}  // namespace tilingcalc
