#include "tilingcalc/input/tilings/assignments.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <unordered_set>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/request_keys.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/core/tiling.hpp"

namespace tilingcalc {
namespace {

constexpr size_t kNone = std::string_view::npos;
// Bounds the work for each name on a very long line.
constexpr size_t kLongestSide = 100;
constexpr std::string_view kNameCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_in_name(char c) { return is_digit(c) || c == '_' || (lower_case(c) >= 'a' && lower_case(c) <= 'z'); }

// Every name on every line of a log is looked up.
bool is_field_or_key(std::string_view name) {
  static const std::unordered_set<std::string> known = [] {
    std::unordered_set<std::string> names;
    for (const Field field : kFields) names.insert({fold(name_of(field)), fold(log_name_of(field))});
    for (const Key key : kKeys) names.insert(fold(name_of(key)));
    return names;
  }();
  return known.contains(fold(name));
}

// A path or an address may hold two slashes, and a build log numbers its lines with `#`.
std::string_view without_comment(std::string_view line) {
  if (line.starts_with('#') && (line.size() == 1 || !is_digit(line[1]))) return "";
  for (size_t at = line.find('/'); at != kNone; at = line.find('/', at + 1)) {
    const bool starts_word = at == 0 || std::string_view(" \t;,").find(line[at - 1]) != kNone;
    if (starts_word && line.substr(at).starts_with("//")) return trim(line.substr(0, at));
  }
  return line;
}

// A log may go on after its number, but an operator and another number make an expression.
std::string_view value_in(std::string_view rest, bool is_statement) {
  rest = trim(rest);
  if (rest.starts_with('"') || rest.starts_with('\'')) rest.remove_prefix(1);
  rest = trim(rest.substr(0, std::min(rest.find_first_of(is_statement ? ",;}" : ",;\"')]}\x1b"), rest.find("/*"))));
  const std::string_view word = rest.substr(0, rest.find_first_of(" \t")), after = trim(rest.substr(word.size()));
  const size_t operand = after.find_first_not_of("*/+-<> ");
  return is_statement || (operand != 0 && operand != kNone && is_digit(after[operand])) ? rest : word;
}

// What follows the sign, if `after` a name there is one. A sign such as `*=` is kept, so that the value is refused.
std::optional<std::string_view> after_sign(std::string_view after, bool is_statement) {
  after = trim(after.substr(after.starts_with('"') || after.starts_with('\'') ? 1 : 0));
  if (after.starts_with("==") || after.starts_with("::")) return std::nullopt;
  if (after.starts_with('=') || (after.starts_with(':') && !is_statement)) return after.substr(1);
  for (const std::string_view sign : {"*=", "/=", "+=", "-=", "<<=", ">>=", "++", "--"}) {
    if (is_statement && after.starts_with(sign)) return after;
  }
  return std::nullopt;
}

// Sets the owner and the marks from the text `before` the name.
void read_owner(std::string_view before, bool has_equals, Assignment& assignment) {
  const std::string lower = lower_case(trim(before));
  assignment.is_info = has_equals && lower.ends_with("matmultiling:");
  assignment.is_marked = assignment.is_info || (has_equals && lower.ends_with("tiling."));
  if (!before.ends_with('.') && !before.ends_with("->")) return;
  before.remove_suffix(before.ends_with('.') ? 1 : 2);
  const size_t name_end = before.ends_with(']') ? before.rfind('[') : kNone;
  assignment.owner = before.substr(before.substr(0, name_end).find_last_not_of(kNameCharacters) + 1);
  const bool is_of_tiling = lower.find("tiling", lower.find_last_of(" \t;") + 1) != kNone;
  assignment.is_marked = assignment.is_marked || (assignment.is_statement && is_of_tiling);
}

}  // namespace

std::vector<Assignment> assignments_in(std::string_view line) {
  line = without_comment(trim(line));
  std::vector<Assignment> assignments;
  for (size_t start = 0, end = 0; start < line.size(); start = end + 1) {
    for (end = start; end < line.size() && is_in_name(line[end]);) ++end;
    if (end == start || end - start > kLongestSide) continue;
    const std::string_view after = line.substr(end, kLongestSide);
    Assignment assignment{.name = line.substr(start, end - start)};
    const bool is_setter = assignment.name.starts_with("set_") && trim(after).starts_with('(');
    const bool ends_as_code = line.ends_with(';') || line.ends_with("*/") || line.ends_with('}');
    assignment.is_statement = is_setter || (ends_as_code && after.find(';') != kNone);
    if (is_setter) {
      assignment.name.remove_prefix(std::string_view("set_").size());
      const std::string_view argument = after.substr(after.find('(') + 1);
      assignment.value = trim(argument.substr(0, argument.substr(0, argument.find(';')).rfind(')')));
    } else if (const std::optional<std::string_view> rest = after_sign(after, assignment.is_statement)) {
      assignment.value = value_in(*rest, assignment.is_statement);
    } else {
      continue;
    }
    if (!is_field_or_key(assignment.name)) continue;
    const size_t seen = std::min(start, kLongestSide);
    read_owner(line.substr(start - seen, seen), trim(after).starts_with('='), assignment);
    assignments.push_back(assignment);
  }
  return assignments;
}

std::vector<Assignment> table_cells_in(std::string_view line) {
  constexpr size_t kLongestLabel = 16;
  const auto take_last_word = [](std::string_view& text) {
    const std::string_view word = text.substr(text.find_last_of(" \t") + 1);
    text = trim(text.substr(0, text.size() - word.size()));
    return word;
  };
  std::vector<Assignment> cells;
  for (line = without_comment(trim(line));;) {
    std::string_view rest = line;
    const std::string_view value = take_last_word(rest), name = take_last_word(rest);
    const bool is_value = value == "?" || (!value.empty() && (is_digit(value[0]) || value[0] == '-'));
    if (!is_value || !is_field_or_key(name) || !find_field(name)) break;
    // We print `?` for a field that is not known.
    if (value != "?") cells.push_back({.name = name, .value = value});
    line = rest;
  }
  if (line.size() > kLongestLabel) return {};
  std::ranges::reverse(cells);
  return cells;
}

int32_t parse_field_value(std::string_view text) {
  if (same_name(text, "true") || same_name(text, "false")) return parse_switch(text) ? 1 : 0;
  const std::string_view digits = text.substr(0, text.find_last_not_of("uUlL") + 1);
  if (int32_t value = 0; digits.starts_with("0x")) {
    const auto [end, error] = std::from_chars(digits.data() + 2, digits.data() + digits.size(), value, 16);
    if (error == std::errc() && end == digits.data() + digits.size()) return value;
  }
  if (text.find_first_of("*/+-<>( ", 1) != kNone) {
    throw InputError(in_quotes(text) + " is not a plain number; `tilingcalc run --source` runs code that computes one");
  }
  return static_cast<int32_t>(
      parse_integer(!digits.empty() && is_digit(digits.back()) ? digits : text, INT32_MIN, INT32_MAX));
}

}  // namespace tilingcalc
