// The forms that a list of records can be printed in.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "tilingcalc/core/record.hpp"
#include "tilingcalc/report/text_table.hpp"

namespace tilingcalc {

// The format is table, json, jsonl, csv, cann, cpp or bin. As JSON, one record is an object and any other number a
// list.
std::string render_records(std::span<const Record> records, std::string_view format, Style style = {});

}  // namespace tilingcalc
