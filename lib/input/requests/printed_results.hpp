// The requests behind our own table and our own C++, rebuilt from each tiling and its heading as `check` rebuilds them.
#pragma once

#include <iosfwd>
#include <string_view>

#include "tilingcalc/input/requests/row.hpp"

namespace tilingcalc {

bool opens_printed_results(std::string_view first_line);
void read_printed_results(std::istream& input, RequestReading& reading);

}  // namespace tilingcalc
