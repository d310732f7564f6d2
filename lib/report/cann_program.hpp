// `-o cann`: a C++11 program that puts the records' GetTiling requests to CANN, and prints a JSON line for each answer.
#pragma once

#include "tilingcalc/report/row_format.hpp"

namespace tilingcalc {

// The records must have been made with SearchOptions::lists_requests.
RowFormat cann_program_rows();

}  // namespace tilingcalc
