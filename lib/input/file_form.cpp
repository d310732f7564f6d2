#include "tilingcalc/input/file_form.hpp"

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/file.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/readers.hpp"
#include "tilingcalc/input/rows/slots.hpp"
#include "tilingcalc/input/tilings/heading.hpp"

namespace tilingcalc {
namespace {

constexpr auto kFormats = std::to_array<std::pair<std::string_view, InputFormat>>({
    {"auto", InputFormat::any},
    {"csv", InputFormat::keyed_table},
    {"tsv", InputFormat::keyed_table},
    {"jsonl", InputFormat::json_lines},
    {"json", InputFormat::json},
    {"profiler", InputFormat::profiler},
    {"test-kit", InputFormat::test_kit},
    {"atc", InputFormat::json},
    {"msopst", InputFormat::json},
    {"tbe", InputFormat::json},
    {"runtime-kb", InputFormat::json_lines},
});

// A dump has numbers in brackets or braces, a log's line may begin with a bracket, and "[draft] shapes" is a title.
bool opens_json(std::string_view text) {
  if (text.starts_with('[')) {
    text = trim(text.substr(1));
    if (text.empty() || text.starts_with(']') || text.starts_with('/')) return true;
  }
  if (!text.starts_with('{')) return false;
  text = trim(text.substr(1));
  return text.empty() || text.starts_with('"') || text.starts_with('}') || text.starts_with('/');
}

// A first line that is broken must not hide what the rest are.
InputFormat form_of_json(InputFile& input, size_t index) {
  const std::string first = input.peek_line(index);
  if (!first.starts_with('{') || first.ends_with('[') || first.ends_with(':')) return InputFormat::json;
  const bool is_whole = std::ranges::count(first, '{') == std::ranges::count(first, '}');
  return is_whole || input.peek_line(index + 1).starts_with('{') ? InputFormat::json_lines : InputFormat::json;
}

// A log may hold one of our names, so among tilings it takes two, or the time's alone as --fields may write it.
bool is_header(InputFile& input, size_t index, Sought sought) {
  constexpr size_t kLongestHeader = size_t{64} << 10;
  const std::string line = input.peek_line(index);
  // C++ lists such names too, as arguments.
  const bool is_code =
      line.ends_with(");") || line.ends_with(">;") || line.ends_with('{') || line.find(" = ") != std::string::npos;
  return line.size() < kLongestHeader && !is_code && std::ranges::any_of(kSeparators, [&](char separator) {
           int names = 0;
           for (const std::string& cell : cells_of(line, separator))
             names += is_time_name(cell) ? 2 : is_known_column(cell) ? 1 : 0;
           return sought == Sought::requests
                      ? names > 0
                      : names > 1 && (separator != '|' || is_markdown_rule(input.peek_line(index + 1)));
         });
}

// Raw tiling data has NUL bytes all through it, and so no whole line of readable text.
bool is_readable_line(std::string_view line) {
  constexpr int kFewestLetters = 6;
  return line.find('\0') == std::string_view::npos &&
         std::ranges::count_if(line, [](char c) { return c >= ' ' && c <= '~'; }) >= kFewestLetters;
}

// It takes three numbers, since a title may be a year that is padded with separators.
bool is_bare_numbers(std::string_view line) {
  size_t numbers = 0;
  for (size_t i = 0; i < line.size(); ++i) numbers += is_digit(line[i]) && (i == 0 || !is_digit(line[i - 1])) ? 1 : 0;
  return numbers >= 3 && line.find_first_not_of("0123456789 ,;\t") == std::string_view::npos;
}

void refuse_as_requests(std::string_view first, std::string_view source) {
  if (first.find("MatmulTiling") != std::string::npos && first.find(" = ") != std::string::npos)
    throw InputError(source, "this is a log of tilings, not of requests; `tilingcalc check` reads it");
  if (is_bare_numbers(first)) {
    throw InputError(
        source,
        "it has numbers but no header: add a first line such as m,n,k (raw tiling data is for `tilingcalc check`)");
  }
  if (same_name(first, "[version]")) throw InputError(source, "this is a platform file; give it with --platform");
}

}  // namespace

std::vector<std::string> input_format_names() {
  return texts_of(kFormats, [](const auto& row) { return row.first; });
}

InputFormat parse_input_format(std::string_view name) {
  for (const auto& [known, format] : kFormats) {
    if (same_name(name, known)) return format;
  }
  throw InputError(unknown_name("input format", name, input_format_names()));
}

InputFormat form_of(InputFile& input, std::string_view source, Sought sought) {
  const std::string top = input.peek_line(0);
  if (top.empty()) throw InputError(source, "it is empty");
  if (top.starts_with("#include \"kernel_tiling/") || request_in_title(top)) return InputFormat::text;
  // A tiling that was never written may hold no NUL byte.
  bool has_bytes = top.starts_with("\xff\xff\xff\xff"), has_text = false;
  std::string first;
  for (size_t i = 0, kept = 0; kept < kMostTitleLines; ++i) {
    const std::string line = input.peek_line(i);
    if (line.empty() || i == 20 * kMostTitleLines) break;
    has_bytes = has_bytes || line.find('\0') != std::string::npos;
    has_text = has_text || is_readable_line(line);
    if (line.starts_with("//") || is_comment_line(line)) continue;
    // Our table lists some fields with commas, as a header would.
    if (line.find("The rest  ") != std::string::npos) return InputFormat::text;
    if (first.empty() && !line.starts_with('#')) {
      first = line;
      // Three lines reach the first key of an indented list of objects. Only among tilings may a brace be anything
      // else.
      const bool is_json =
          line.size() > 2 ? opens_json(line) : opens_json(line + input.peek_line(i + 1) + input.peek_line(i + 2));
      if ((is_json && !has_bytes) || (sought == Sought::requests && (line.starts_with('{') || line.starts_with("/*"))))
        return form_of_json(input, i);
    }
    if (is_header(input, i, sought)) return InputFormat::table;
    ++kept;
  }
  if (sought != Sought::requests) return has_bytes && !has_text ? InputFormat::raw : InputFormat::text;
  refuse_as_requests(first, source);
  // That reader will say what the file lacks.
  return InputFormat::table;
}

}  // namespace tilingcalc
