// The record as a tree, ready for to_json. docs/output.md describes each key.
#pragma once

#include "tilingcalc/core/record.hpp"

namespace tilingcalc {

Value to_value(const Record& record);
Value to_value(const Request& request);
Value to_value(const Finding& finding);
Value to_value(const std::vector<Change>& changes);

}  // namespace tilingcalc
