// Findings as JSON holds them and as a line of text, and back again.
#pragma once

#include <string>
#include <vector>

#include "tilingcalc/core/record.hpp"

namespace tilingcalc {

// "--base-m 16, or depthA1=8 with stepKa=4, or no --single-k". Empty when there is no way out.
std::string nearest_text(const Finding& finding);
// "error [l1]: message; try ...".
std::string finding_text(const Finding& finding);

Value to_value(const std::vector<Change>& changes);

// The record's findings as a list.
Value findings_value(const Record& record);
// Takes that list, or a cell of their texts. Text that is no finding is someone's remark, and becomes a note. Throws
// InputError.
void read_findings(Record& record, const Value& value);

}  // namespace tilingcalc
