// The forms that a list of records can be printed in.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tilingcalc/core/record.hpp"
#include "tilingcalc/report/text_table.hpp"

namespace tilingcalc {

// The names that render_records takes, "table" first.
std::vector<std::string> record_formats();

// As JSON, one record is an object and any other number a list.
std::string render_records(std::span<const Record> records, std::string_view format, Style style = {});

}  // namespace tilingcalc
