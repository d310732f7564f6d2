// A format in which records are written one at a time. A row depends on its record alone, so any thread may write any
// row.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "tilingcalc/core/record.hpp"

namespace tilingcalc {

struct RowFormat {
  std::function<void(std::string&, const Record&)> append_row;
  std::string header, between_rows, footer;
  // An extra that the first records lack is left out.
  bool drops_later_extras = false;

  // The rows that begin the output come behind the header.
  std::string rows(std::span<const Record> records, bool begins_output) const {
    std::string text = begins_output ? header : "";
    for (const Record& record : records) {
      if (!begins_output || &record != records.data()) text += between_rows;
      append_row(text, record);
    }
    return text;
  }

  std::string whole(std::span<const Record> records) const { return rows(records, true) + footer; }
};

}  // namespace tilingcalc
