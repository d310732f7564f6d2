// The record as a tree, ready for to_json. docs/output.md describes each key.
#pragma once

#include "tilingcalc/core/finding_forms.hpp"
#include "tilingcalc/core/record.hpp"

namespace tilingcalc {

Value to_value(const Record& record);
Value to_value(const Request& request);

}  // namespace tilingcalc
