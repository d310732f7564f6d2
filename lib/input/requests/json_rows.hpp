// The readers of JSON. Each object is a request, an earlier result, an operator's description or a runtime_kb line,
// as its keys show, so one file may mix them.
#pragma once

#include <iosfwd>

#include "tilingcalc/input/requests/row.hpp"

namespace tilingcalc {

// One object on each line. A line that is not JSON is a row that cannot be read.
void read_json_lines(std::istream& input, RequestReading& reading);

// A list, or objects one after another, laid out in any way. A syntax error ends the reading with an InputError, since
// there is no telling where the next object begins.
void read_json_objects(std::istream& input, RequestReading& reading);

}  // namespace tilingcalc
