// Records as JSON, JSON lines or CSV, one at a time, for every command. A row depends on its record alone, so any
// thread may write any row.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tilingcalc/core/columns.hpp"

namespace tilingcalc {

struct RowFormat {
  std::string header, between_rows, footer;
  std::function<void(std::string&, const Record&)> append_row;
  // Whether an extra that the first records lack is left out.
  bool drops_later_extras = false;
};

enum class JsonLayout : uint8_t { lines, list_of_lines, indented_list, indented_object };

// With `chosen` columns each object is flat, and holds those alone.
RowFormat json_rows(JsonLayout layout, std::vector<Column> chosen = {});
RowFormat csv_rows(std::vector<Column> columns);

// Puts a format's header, separators and footer in their places.
class RecordStream {
 public:
  explicit RecordStream(RowFormat format) : format_(std::move(format)) {}

  const RowFormat& format() const { return format_; }

  // Makes the text of some rows. Any thread may call it.
  std::string rows_text(std::span<const Record> records) const;
  // Makes such text ready to follow what was placed before it.
  std::string placed(std::string rows);

  std::string next(std::span<const Record> records) { return placed(rows_text(records)); }
  // Gives what closes the text.
  std::string end() { return placed("") + format_.footer; }

 private:
  RowFormat format_;
  bool has_begun_ = false;
};

}  // namespace tilingcalc
