#include "tilingcalc/input/requests/read_requests.hpp"

#include <algorithm>

#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/peeked_stream.hpp"
#include "tilingcalc/input/requests/calls.hpp"
#include "tilingcalc/input/requests/json_rows.hpp"
#include "tilingcalc/input/requests/printed_results.hpp"
#include "tilingcalc/input/requests/tables.hpp"

namespace tilingcalc {
namespace {

constexpr std::array<std::pair<std::string_view, InputFormat>, 11> kFormats{{{"auto", InputFormat::any},
                                                                             {"csv", InputFormat::table},
                                                                             {"tsv", InputFormat::table},
                                                                             {"jsonl", InputFormat::json_lines},
                                                                             {"json", InputFormat::json},
                                                                             {"profiler", InputFormat::profiler},
                                                                             {"test-kit", InputFormat::test_kit},
                                                                             {"atc", InputFormat::json},
                                                                             {"msopst", InputFormat::json},
                                                                             {"tbe", InputFormat::json},
                                                                             {"runtime-kb", InputFormat::json_lines}}};
constexpr size_t kMostCommentLines = 50;

bool is_key(std::string_view name) { return find_key(name).has_value(); }

// Three or more: a title may be a year, padded with separators.
bool is_bare_numbers(std::string_view line) {
  size_t numbers = 0;
  for (size_t i = 0; i < line.size(); ++i) numbers += is_digit(line[i]) && (i == 0 || !is_digit(line[i - 1])) ? 1 : 0;
  return numbers >= 3 && line.find_first_not_of("0123456789 ,;\t") == std::string_view::npos;
}

// Tells JSON from a table, and sends the files of other commands and flags there.
InputFormat format_by_first_lines(PeekedStream& input, std::string_view source) {
  if (opens_printed_results(input.peek_line(0))) return InputFormat::printed;
  size_t index = 0;
  const auto is_comment = [](std::string_view line) {
    return line.starts_with("//") || line.starts_with('#') || is_comment_line(line);
  };
  while (index < kMostCommentLines && is_comment(input.peek_line(index))) ++index;
  const std::string first = input.peek_line(index);
  if (first.find("MatmulTiling") != std::string::npos && first.find(" = ") != std::string::npos) {
    throw InputError(source, "this is a log of tilings, not of requests; `tilingcalc check` reads it");
  }
  if (is_bare_numbers(first)) {
    throw InputError(
        source,
        "it has numbers but no header: add a first line such as m,n,k (raw tiling data is for `tilingcalc check`)");
  }
  if (same_name(first, "[version]")) throw InputError(source, "this is a platform file; give it with --platform");
  if (first.starts_with('{')) {
    // A first line that is broken must not hide what the rest are.
    const bool opens_more = first.ends_with('[') || first.ends_with(':');
    const bool is_line =
        first.ends_with('}') || first.ends_with("},") || (!opens_more && input.peek_line(index + 1).starts_with('{'));
    return is_line ? InputFormat::json_lines : InputFormat::json;
  }
  // "[draft] shapes" is a title.
  const size_t second = first.find_first_not_of(" \t", 1);
  const bool is_list =
      first.starts_with('[') &&
      (second == std::string::npos || std::string_view("{[]/").find(first[second]) != std::string_view::npos);
  return is_list || first.starts_with("/*") ? InputFormat::json : InputFormat::any;
}

InputFormat format_by_header(const std::vector<std::string>& header) {
  const auto has = [&](Key key) {
    return std::ranges::any_of(header, [&](const std::string& name) { return find_key(name) == key; });
  };
  if (has(Key::m) || has(Key::n) || has(Key::k)) return InputFormat::table;
  if (std::ranges::any_of(header, is_test_kit_column)) return InputFormat::test_kit;
  return std::ranges::any_of(header, is_profiler_column) ? InputFormat::profiler : InputFormat::table;
}

void read_table(std::istream& input, RequestReading& reading, InputFormat format) {
  CsvReader table(input, reading.source, [](std::string_view name) {
    return is_key(name) || is_profiler_column(name) || is_test_kit_column(name);
  });
  switch (format == InputFormat::any ? format_by_header(table.header()) : format) {
    case InputFormat::profiler: read_profiler_table(table, reading); break;
    case InputFormat::test_kit: read_test_kit_table(table, reading); break;
    default: read_request_table(table, reading);
  }
  if (table.commented_rows() != 0) reading.skipped[kCommentedOut] = table.commented_rows();
}

std::string skipped_remark(const RequestReading& reading, bool has_rows) {
  const auto may_be_custom = [&](const auto& kind) {
    return kind.first != kCommentedOut && !kind.first.ends_with(')') && (!has_rows || is_named_like_matmul(kind.first));
  };
  const bool needs_hint =
      reading.wanted == Wanted::known_matmuls && std::ranges::any_of(reading.skipped, may_be_custom);
  return "skipped " + reading.skipped_text() + (needs_hint ? "; --op matmul reads a custom operator as a matmul" : "");
}

}  // namespace

std::vector<std::string> input_format_names() {
  std::vector<std::string> names;
  names.reserve(kFormats.size());
  for (const auto& [name, format] : kFormats) names.emplace_back(name);
  return names;
}

InputFormat parse_input_format(std::string_view name) {
  for (const auto& [known, format] : kFormats) {
    if (same_name(name, known)) return format;
  }
  throw InputError(unknown_name("input format", name, input_format_names()));
}

void read_requests(std::istream& input, const RequestReading& reading, InputFormat format) {
  bool has_rows = false;
  RequestReading counted = reading;
  counted.take = [&](RequestRow row) {
    has_rows = true;
    reading.take(std::move(row));
  };
  PeekedStream stream(input);
  switch (format = format == InputFormat::any ? format_by_first_lines(stream, reading.source) : format) {
    case InputFormat::json: read_json_objects(stream, counted); break;
    case InputFormat::json_lines: read_json_lines(stream, counted); break;
    case InputFormat::printed: read_printed_results(stream, counted); break;
    default: read_table(stream, counted, format);
  }
  if (counted.skipped.empty()) {
    if (!has_rows) throw InputError(reading.source, "it holds no requests");
  } else if (has_rows) {
    reading.remark(skipped_remark(counted, has_rows));
  } else {
    const char* sought = reading.wanted == Wanted::user_operator ? "no call of the operator: " : "no matmul: ";
    throw InputError(reading.source, "it holds " + (sought + skipped_remark(counted, has_rows)));
  }
}

}  // namespace tilingcalc
