// The record as CSV: request keys, then dotted paths.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "tilingcalc/core/columns.hpp"
#include "tilingcalc/report/row_format.hpp"

namespace tilingcalc {

// Gives the columns that every record has. The remarks come last, since they alone hold commas: `cut -d,` reaches all
// before them.
std::vector<Column> csv_columns();
// Gives the single values and lists under these records' `extras`, in order of first appearance.
std::vector<Column> extra_columns(std::span<const Record> records);

RowFormat csv_rows(const std::vector<Column>& columns);

// A list of whole numbers has spaces between them, and any other list or object is written as JSON.
std::string compound_text(const Value& value);

// A cell is quoted where needed, and gets an apostrophe where a spreadsheet would take it for a formula.
std::string csv_line(std::span<const std::string> cells, char separator = ',');

// Gives each record and then its runners-up as rows of their own, all with a `rank`.
std::vector<Record> with_ranks(std::span<const Record> records);

}  // namespace tilingcalc
