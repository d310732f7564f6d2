// How a calibration went, for a person.
#pragma once

#include <string>
#include <vector>

#include "tilingcalc/matmul/fit/calibration.hpp"

namespace tilingcalc {

std::vector<std::string> calibration_lines(const Calibration& calibration);

}  // namespace tilingcalc
