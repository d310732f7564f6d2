// The record as CSV: request keys, then dotted paths.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tilingcalc/core/columns.hpp"

namespace tilingcalc {

// What every record has. The remarks come last, since they alone hold commas: `cut -d,` reaches all before them.
std::vector<Column> csv_columns();
// The single values and lists under these records' `extras`, in order of first appearance.
std::vector<Column> extra_columns(std::span<const Record> records);

void append_csv_header(std::string& out, std::span<const Column> columns);
void append_csv_row(std::string& out, std::span<const Column> columns, const Record& record);

// Quoted where needed, and behind an apostrophe where a spreadsheet would take it for a formula.
void append_csv_text(std::string& out, std::string_view text);

// Each record followed by its runners-up as rows of their own, all with a `rank`.
std::vector<Record> with_ranks(std::span<const Record> records);

}  // namespace tilingcalc
