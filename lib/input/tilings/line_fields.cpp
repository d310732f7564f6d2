#include "tilingcalc/input/tilings/line_fields.hpp"

#include <algorithm>
#include <utility>

#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

using Source = Assignment::Source;

constexpr size_t kNone = std::string_view::npos;
// Bounds the work for each name on a very long line.
constexpr size_t kLongestAssignment = 80;
constexpr size_t kLongestRowLabel = 16;

// From "[INFO] ASCENDCKERNEL(10000,name):...".
std::string process_of(std::string_view line) {
  const size_t start = line.find('(') + 1, end = line.find_first_not_of("0123456789", start);
  return start != 0 && line.substr(std::min(end, line.size())).starts_with(',')
             ? std::string(line.substr(start, end - start))
             : "";
}

// "* two" and "- 16", but not "- done" or "- 2024-10-12".
bool is_operation(std::string_view after) {
  const size_t operand = after.find_first_not_of("*/+-< ");
  if (operand == 0 || operand == kNone) return false;
  const bool multiplies = (after[0] == '*' && after[1] != '*') || after.starts_with("<<");
  return multiplies || std::ranges::all_of(after.substr(operand), is_digit);
}

// A line may go on after its number. An operator or a thousands separator is kept, so that the value is refused.
std::string value_in(std::string_view rest) {
  rest = trim(rest);
  if (rest.starts_with('"') || rest.starts_with('\'')) rest.remove_prefix(1);
  size_t end = 0;
  const auto is_separator = [&] {
    return (rest[end] == ',' || rest[end] == '\'') && end + 1 < rest.size() && is_digit(rest[end + 1]);
  };
  while (end < rest.size() && (std::string_view(" \t,;\"')]}\x1b").find(rest[end]) == kNone || is_separator())) ++end;
  const std::string_view whole = trim(rest.substr(0, rest.find_first_of(",;", end)));
  return std::string(is_operation(trim(whole.substr(std::min(end, whole.size())))) ? whole : rest.substr(0, end));
}

std::string_view without_comment(std::string_view text) {
  if (text.starts_with('#') || text.starts_with("//")) return "";
  return text.substr(0, std::min({text.find(" # "), text.find(" //"), text.find(" /*")}));
}

// The path that ends `before` a name, as in "data.cube.".
std::string owner_in(std::string_view before) {
  if (!before.ends_with('.')) return "";
  size_t start = before.size();
  while (start > 0 && before.size() - start < kLongestAssignment &&
         (is_in_name(before[start - 1]) || before[start - 1] == '.'))
    --start;
  return std::string(before.substr(start));
}

}  // namespace

std::vector<Assignment> logged_fields(const Line& line) {
  std::vector<Assignment> found;
  if (trim(line.text).starts_with("//")) return found;
  const std::string lower = lower_case(line.text);
  for (const auto& [marker, source] :
       {std::pair<std::string_view, Source>{"tiling.", Source::text}, {"matmultiling:", Source::info_log}}) {
    for (size_t at = lower.find(marker); at != kNone; at = lower.find(marker, at + 1)) {
      const std::string_view rest = std::string_view(line.text).substr(at + marker.size(), kLongestAssignment);
      const size_t equals = rest.find('=');
      if (equals == kNone || rest.substr(equals).starts_with("==")) continue;
      const std::optional<Field> field = field_named(trim(rest.substr(0, equals)));
      if (field)
        found.push_back({line.number, found.empty() ? process_of(line.text) : found[0].owner, field,
                         value_in(rest.substr(equals + 1)), source});
    }
    if (!found.empty()) break;
  }
  return found;
}

std::vector<Assignment> bare_fields(const Line& line) {
  const std::string_view text = without_comment(trim(line.text));
  std::vector<Assignment> found;
  bool is_row = false;
  for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    for (end = start; end < text.size() && is_in_name(text[end]);) ++end;
    if (end == start) continue;
    const std::string_view name = text.substr(start, end - start), before = text.substr(0, start);
    std::string_view after = text.substr(end, kLongestAssignment);
    after = trim(after.substr(after.starts_with('"') || after.starts_with('\'') ? 1 : 0));
    const bool has_sign = after.starts_with('{') || (after.starts_with('=') && !after.starts_with("==")) ||
                          (after.starts_with(':') && !after.starts_with("::"));
    const bool may_be_row = is_row || (start <= kLongestRowLabel && before.find(':') == kNone);
    // We print `?` for a field that is not known.
    const bool is_cell = may_be_row && !after.empty() && (is_digit(after[0]) || after[0] == '-' || after[0] == '?');
    if (!has_sign && !is_cell) continue;
    const std::optional<Field> field = field_named(name);
    if (!field && !same_name(name, "K")) continue;
    is_row = may_be_row;
    if (after[0] != '?')
      found.push_back({line.number, owner_in(before), field, value_in(after.substr(has_sign ? 1 : 0))});
  }
  return found;
}

}  // namespace tilingcalc
