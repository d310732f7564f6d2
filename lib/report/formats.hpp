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

// It also takes this one, for records whose requests were listed as they were tiled. See cann_program.hpp.
inline constexpr std::string_view kCannFormat = "cann";
std::vector<std::string> with_cann_format(std::vector<std::string> formats);

// As JSON, one record is an object and any other number a list.
std::string render_records(std::span<const Record> records, std::string_view format, Style style = {});

}  // namespace tilingcalc
