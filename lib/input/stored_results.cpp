#include "tilingcalc/input/stored_results.hpp"

#include <algorithm>
#include <filesystem>

#include "tilingcalc/core/columns.hpp"
#include "tilingcalc/input/csv_reader.hpp"
#include "tilingcalc/input/input_file.hpp"
#include "tilingcalc/input/peeked_stream.hpp"
#include "tilingcalc/input/read_cases.hpp"

namespace tilingcalc {
namespace {

// A whole record begins with these, and neither requests nor chosen fields have them.
constexpr std::array<std::string_view, 2> kSignature{"schema", "tiler"};
// In an indented list, so many lines reach them.
constexpr size_t kSignatureLines = 4;

}  // namespace

std::string format_of_whole_results(const std::string& path) try {
  InputFile file(path);
  PeekedStream input(file);
  const std::string first = input.peek_line(0);
  std::string start;
  for (size_t i = 0; i < kSignatureLines; ++i) start += input.peek_line(i);
  if (start.find('\0') != std::string::npos) return std::filesystem::file_size(path) == kTilingBytes ? "bin" : "";
  if (first.starts_with('{') || first.starts_with('[')) {
    const auto is_key = [&](std::string_view name) {
      return start.find('"' + std::string(name) + "\":") != std::string::npos;
    };
    if (!std::ranges::all_of(kSignature, is_key)) return "";
    return first.starts_with('{') && first.ends_with('}') ? "jsonl" : "json";
  }
  const CsvReader table(input, path, [](std::string_view name) { return column_at(name) != nullptr; });
  const auto is_column = [&](std::string_view name) { return std::ranges::count(table.header(), name) != 0; };
  return std::ranges::all_of(kSignature, is_column) ? "csv" : "";
} catch (const InputError&) {
  return "";
}

std::string irreplaceable_in(const std::string& path, bool keeps_tilings) try {
  InputFile file(path);
  std::string found;
  Reading reading{.source = path, .sought = Sought::tilings};
  reading.take = [&](const Case& row) {
    const auto has = [&](const char* name) { return row.record.extras.find(name) != nullptr; };
    if (row.timed || row.record.measured || has(extra::kMeasured)) {
      found = "times from a device";
    } else if (has(extra::kInputs) || has(extra::kTilingData)) {
      found = "an operator's results";
    } else if (!keeps_tilings && (has(extra::kOurs) || has(extra::kAssumed))) {
      found = "tilings that were given or edited";
    } else if (!row.error.empty()) {
      found = "a row that cannot be read";
    }
  };
  read_cases(file, reading);
  return found;
} catch (const InputError&) {
  return "rows that cannot be read";
}

}  // namespace tilingcalc
