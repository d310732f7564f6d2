// A sweep for a person, as plain text or Markdown: one line for each request. It is printed as it comes, so the columns
// and their widths are set by the first records; a longer cell pushes the rest of its line along.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "tilingcalc/core/columns.hpp"
#include "tilingcalc/report/text_table.hpp"

namespace tilingcalc {

class CompactTable {
 public:
  // Shows the `chosen` columns or, when there are none, the shape, the `swept` keys and the main results.
  CompactTable(std::span<const Record> first, std::span<const Key> swept, std::span<const Column> chosen, Style style,
               bool is_markdown);

  std::string header() const;
  void append_row(std::string& out, const Record& record) const;

 private:
  struct Cell {
    std::string title;
    std::function<std::string(const Record&)> text;
    size_t width = 0;
    bool flush_left = false;
  };

  void add_request_cells(std::span<const Record> first, std::span<const Key> swept);
  void add_result_cells(std::span<const Record> first);
  std::string details(const Record& record) const;
  void append_cell(std::string& out, const Cell& cell, std::string_view text) const;

  std::vector<Cell> cells_;
  size_t request_cells_ = 0;
  std::vector<Key> keys_;     // those with a column
  bool has_details_ = false;  // not when the columns were chosen
  std::string usual_soc_;     // empty when it has a column
  std::string name_column_;   // empty without one
  Style style_;
  bool is_markdown_;
};

}  // namespace tilingcalc
