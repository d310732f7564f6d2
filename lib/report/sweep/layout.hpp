// The format of a sweep's rows, whose columns the first records settle.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "tilingcalc/report/row_format.hpp"
#include "tilingcalc/report/text_table.hpp"

namespace tilingcalc {

struct SweepLayout {
  std::string format = "table";  // or markdown, csv, json, jsonl, cpp or cann
  std::vector<std::string> fields;
  std::vector<Key> swept;  // the flags that have several values
  bool from_file = false;
  Style style;
  bool has_runners_up = false;
};

// Throws InputError for an unknown field.
RowFormat row_format(const SweepLayout& layout, std::span<const Record> first);

}  // namespace tilingcalc
