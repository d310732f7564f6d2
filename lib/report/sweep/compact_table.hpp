// A sweep for a person, as plain text or Markdown: one line for each request. It is printed as it comes, so the columns
// and their widths are set by the first records; a longer cell pushes the rest of its line along.
#pragma once

#include "tilingcalc/core/columns.hpp"
#include "tilingcalc/report/sweep/layout.hpp"

namespace tilingcalc {

// Shows the `chosen` columns or, when there are none, the shape, the swept keys and the main results.
RowFormat compact_table_rows(const SweepLayout& layout, std::span<const Record> first, std::span<const Column> chosen);

}  // namespace tilingcalc
