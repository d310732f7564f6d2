// What a row that was timed on a device has to gain.
#pragma once

#include <optional>

#include "tilingcalc/core/record.hpp"

namespace tilingcalc {

// A number among the record's extras, which a table gives as text.
std::optional<double> extra_number(const Record& record, std::string_view name);

// Adds `gain_us` to a record that has `measured_us`: the measured time less the estimate, over all of its calls.
void add_gain(Record& record);

}  // namespace tilingcalc
