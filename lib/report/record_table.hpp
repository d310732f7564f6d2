// The record for a person: the answer first, then the fields in groups, and buffer use against capacity.
#pragma once

#include <string>

#include "tilingcalc/core/record.hpp"
#include "tilingcalc/report/text_table.hpp"

namespace tilingcalc {

std::string record_table(const Record& record, Style style);

// These are its parts, for other reports. Each ends in a line feed, or is empty.
std::string title_lines(const Record& record, Style style);
std::string finding_lines(const Record& record, Style style);
std::string answer_lines(const Record& record);
std::string field_lines(const Record& record);
// Gives all that stands between the findings and the notes.
std::string result_sections(const Record& record, Style style);

}  // namespace tilingcalc
