// The record as CSV: request keys, then dotted paths.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tilingcalc/report/columns.hpp"

namespace tilingcalc {

// What every record has.
std::vector<Column> csv_columns();
// The single values and lists under these records' `extras`, in order of first appearance.
std::vector<Column> extra_columns(std::span<const Record> records);

void append_csv_header(std::string& out, std::span<const Column> columns);
void append_csv_row(std::string& out, std::span<const Column> columns, const Record& record);

// Quoted where needed, and behind an apostrophe where a spreadsheet would take it for a formula.
void append_csv_text(std::string& out, std::string_view text);

// A whole table. Runners-up are rows of their own, with a `rank` column.
std::string records_csv(std::span<const Record> records);

}  // namespace tilingcalc
