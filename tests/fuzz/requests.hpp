// For the targets that read requests: the first few rows are tiled and printed as a sweep would.
#pragma once

#include "../support/text_file.hpp"
#include "harness.hpp"
#include "tilingcalc/input/read_cases.hpp"
#include "tilingcalc/report/sweep/gain.hpp"
#include "tilingcalc/report/sweep/layout.hpp"
#include "tilingcalc/report/sweep/totals.hpp"

namespace tilingcalc::fuzz {

inline void read_and_sweep(const std::string& input, InputFormat format) {
  std::vector<Record> records;
  const auto take = [&](Case row) {
    if (records.size() == 2) return;
    drop_paths(row.record.request);
    Record& record = records.emplace_back(Record{.request = row.record.request, .status = Status::invalid});
    if (row.error.empty()) allow_input_error([&] { record = run_matmul(row.record.request); });
    record.extras = std::move(row.record.extras);
    add_gain(record);
  };
  test::TextFile stream(input);
  const Wanted wanted = input.size() % 2 == 0 ? Wanted::known_matmuls : Wanted::custom_matmuls_too;
  read_cases(stream, {.source = "input", .take = take, .wanted = wanted, .format = format});
  for (const char* name : {"table", "markdown", "csv", "jsonl", "cpp"}) {
    const RowFormat rows = row_format({.format = name}, records);
    std::string text;
    for (const Record& record : records) rows.append_row(text, record);
  }
  Totals totals({Key::m});
  for (const Record& record : records) totals.add(record, true);
  totals.lines();
}

}  // namespace tilingcalc::fuzz
