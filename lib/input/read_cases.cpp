#include "tilingcalc/input/read_cases.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/readers.hpp"
#include "tilingcalc/input/requests/calls.hpp"
#include "tilingcalc/input/rows/slots.hpp"
#include "tilingcalc/input/timings/device_time.hpp"
#include "tilingcalc/matmul/review/given.hpp"

namespace tilingcalc {
namespace {

constexpr size_t kKindsCounted = 1000, kKindsNamed = 6, kNameBytes = 80;

// A test kit's results hold tiling data in columns that the keyed reader knows.
InputFormat form_by_header(const CsvReader& table, Sought sought) {
  const auto has = [&](const auto& is_such) { return std::ranges::any_of(table.header(), is_such); };
  if (sought == Sought::tilings || table.find(std::to_array<std::string_view>({"m", "n", "k"})))
    return InputFormat::keyed_table;
  if (has(is_test_kit_column)) return InputFormat::test_kit;
  return has(is_profiler_column) ? InputFormat::profiler : InputFormat::keyed_table;
}

void read_table(std::istream& input, Reading& reading, InputFormat form) {
  CsvReader table(input, reading.source, is_known_column);
  switch (form == InputFormat::table ? form_by_header(table, reading.sought) : form) {
    case InputFormat::profiler: read_profiler_table(table, reading); break;
    case InputFormat::test_kit: read_test_kit_table(table, reading); break;
    default: read_keyed_table(table, reading);
  }
  if (table.commented_rows() != 0) reading.skipped[kCommentedOut] = table.commented_rows();
}

// Our own table and our own C++ hold no request, so it is rebuilt from each tiling and its heading, as `check` does.
void read_printed_requests(std::istream& input, const Reading& reading) {
  // The heading may name a chip that only the flag's profile knows.
  const Request profile = Request().parse(Key::platform, reading.flags.text(Key::platform));
  Reading tilings = reading;
  tilings.take = [&](const Case& printed) {
    Case row{printed.line};
    try {
      if (!printed.error.empty()) throw InputError(printed.error);
      const Record given = submit_given(printed.record, {profile, printed.implied, {}, reading.targets}).record;
      if (given.status == Status::invalid) throw InputError(given.findings.front().message);
      row.record.request = given.request;
      row.record.request.unset(Key::platform);
    } catch (const InputError& error) {
      row.refuse(error.what());
    }
    reading.take(std::move(row));
  };
  read_text(input, tilings);
  reading.remark(
      "note: the requests were rebuilt from the tilings, so pins, limits and requests without a tiling are left out; "
      "JSON and CSV keep them");
}

// "skipped 5 rows (3 Add, 2 Cast)", with the commonest first.
std::string skipped_text(const Reading& reading, bool has_rows) {
  std::vector<std::pair<std::string, int64_t>> kinds(reading.skipped.begin(), reading.skipped.end());
  std::ranges::stable_sort(kinds, std::greater(), &std::pair<std::string, int64_t>::second);
  int64_t rows = 0;
  bool may_be_custom = false;
  std::vector<std::string> parts;
  for (const auto& [name, count] : kinds) {
    rows += count;
    may_be_custom |= name != kCommentedOut && !name.ends_with(')') && (!has_rows || is_named_like_matmul(name));
    parts.push_back(fmt::format("{} {}", count, name));
  }
  const bool needs_hint =
      may_be_custom && reading.wanted == Wanted::known_matmuls && reading.sought == Sought::requests;
  return fmt::format("skipped {} {} ({}){}", rows, rows == 1 ? "row" : "rows", join_first(parts, kKindsNamed),
                     needs_hint ? "; --op matmul reads a custom operator as a matmul" : "");
}

}  // namespace

Offset parse_offset(std::string_view text) {
  if (same_name(text, "all")) return {.all = true};
  const bool in_bytes = text.ends_with('B') || text.ends_with('b');
  return {parse_integer(text.substr(0, text.size() - (in_bytes ? 1 : 0)), 0, limits::kFileBytes) * (in_bytes ? 1 : 4)};
}

void Reading::skip(std::string_view what) {
  const std::string name(what.empty() ? "unnamed" : what.substr(0, kNameBytes));
  ++skipped[skipped.size() < kKindsCounted || skipped.contains(name) ? name : "other"];
}

bool is_known_column(std::string_view name) {
  return is_record_name(name) || is_profiler_column(name) || is_test_kit_column(name);
}

void read_cases(InputFile& input, const Reading& reading) {
  bool has_rows = false;
  Reading counted = reading;
  counted.take = [&](Case row) {
    has_rows = true;
    attach_time(row, reading);
    reading.take(std::move(row));
  };
  const bool seeks_requests = reading.sought == Sought::requests;
  switch (const InputFormat form =
              reading.format == InputFormat::any ? form_of(input, reading.source, reading.sought) : reading.format) {
    case InputFormat::json: read_json(input, counted); break;
    case InputFormat::json_lines: read_json_lines(input, counted); break;
    case InputFormat::raw: read_raw(input, counted); break;
    case InputFormat::text: seeks_requests ? read_printed_requests(input, counted) : read_text(input, counted); break;
    default: read_table(input, counted, form);
  }
  const std::string skipped = counted.skipped.empty() ? "" : skipped_text(counted, has_rows);
  if (!has_rows && seeks_requests) {
    const char* sought = reading.wanted == Wanted::user_operator ? "no call of the operator: " : "no matmul: ";
    throw InputError(reading.source, "it holds " + (skipped.empty() ? "no requests" : sought + skipped));
  }
  // Other commands may read several files.
  if (!skipped.empty()) reading.remark(seeks_requests ? skipped : reading.source + ": " + skipped);
}

}  // namespace tilingcalc
