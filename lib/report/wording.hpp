// Estimates, requests and tilings in words, for tables, CSV cells and messages.
#pragma once

#include <string>

#include "tilingcalc/core/finding_forms.hpp"
#include "tilingcalc/core/record.hpp"

namespace tilingcalc {

// "about 12.3 us, typically within 8%; bound by cube, cube utilisation 85%".
std::string estimate_text(const Estimate& estimate);

// "11.9 us, the median of 3 runs; the model's own choice took 12.4 us".
std::string measured_text(const Measured& measured);

// "1024 x 1024 x 1024", or empty for a request without a shape.
std::string shape_text(const Request& request);

// "stepKa 4, depthA1 8": the chosen fields in which it differs from `against`. Empty when their blocks differ too.
std::string window_differences(const Tiling& tiling, const Tiling& against);

// The carried column that names the row, such as `layer`, and its value. Empty when there is none.
std::string_view name_column(const Record& record);
std::string name_in(const Record& record);

}  // namespace tilingcalc
