// A sweep's records as text, one at a time. The first records settle the columns; after that a row depends on its
// record alone, so any thread may write any row.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "tilingcalc/core/record.hpp"
#include "tilingcalc/report/text_table.hpp"

namespace tilingcalc {

struct SweepLayout {
  std::string format = "table";  // or markdown, csv, json, jsonl or cpp
  std::vector<std::string> fields;
  std::vector<Key> swept;  // the flags that have several values
  bool from_file = false;
  Style style;
};

struct RowFormat {
  std::string header, between_rows, footer;
  std::function<void(std::string&, const Record&)> append_row;
  // Whether an extra that the first records lack is left out.
  bool drops_later_extras = false;
};

// Throws InputError for an unknown field.
RowFormat row_format(const SweepLayout& layout, std::span<const Record> first);

}  // namespace tilingcalc
