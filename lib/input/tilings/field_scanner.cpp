#include "tilingcalc/input/tilings/field_scanner.hpp"

#include <algorithm>
#include <utility>

#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/spellings.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/matmul/problem/derive.hpp"

namespace tilingcalc {
namespace {

using Source = Assignment::Source;

constexpr std::array<std::string_view, 4> kWordsForZero{"false", "False", "FALSE", "orderN"};
constexpr std::array<std::string_view, 4> kWordsForOne{"true", "True", "TRUE", "orderM"};
// What may stand between a name and its value, in any number and order.
constexpr auto kJoiners = std::to_array<std::string_view>(
    {"=>", "->", "is ", "is:", "value", "：", "为", " ", "\t", "=", ":", "\"", "'", "[", "]", "{", "(", "|"});

constexpr size_t kNone = std::string_view::npos;
// These bound the work for each name on a very long line, and the memory for a log's stray braces.
constexpr size_t kLongestPart = 160, kDeepestScope = 64;

bool spell(std::string_view name, Assignment& pair) {
  if ((pair.field = field_named(name))) {
    pair.spelling = static_cast<size_t>(*pair.field);
    return true;
  }
  const std::string_view ours = same_name(name, "k") ? "k" : own_spelling(name);
  if (!ours.empty()) pair.field = field_named(ours);
  pair.spelling = kFields.size() + (pair.field ? static_cast<size_t>(*pair.field) : kFields.size());
  return pair.field || ours == "k";
}

// Operators print sizes of their own, such as baseD and stepK, so a name with another ending is no slip.
bool spell_slip(std::string_view name, Assignment& pair) {
  for (const Field field : kFields) {
    const std::string_view ours = name_of(field);
    const bool ends_alike =
        lower_case(name.back()) == lower_case(ours.back()) || std::ranges::is_permutation(name, ours);
    if (!kChosenFields.contains(field) || !ends_alike || misspelt_names(name, std::array{std::string(ours)}).empty())
      continue;
    pair.field = field;
    pair.spelling = kFields.size() + static_cast<size_t>(field);
    pair.misspelling = name;
    return true;
  }
  return false;
}

// Gives the path at the end of `before`, as in "op->cubes[1].", with points for arrows.
std::string path_ending(std::string_view before) {
  std::string path;
  for (int depth = 0; !before.empty() && path.size() < kLongestPart;) {
    const char last = before.back();
    const bool is_arrow = before.ends_with("->"), closes = last == ']' || (last == ')' && before.ends_with("()"));
    if (depth == 0 && !is_arrow && !closes && !is_in_name(last) && last != '.') break;
    depth += closes ? 1 : last == '[' || last == '(' ? -1 : 0;
    path.insert(0, 1, is_arrow ? '.' : last);
    before.remove_suffix(is_arrow ? 2 : 1);
  }
  return path;
}

// Gives the process id in a prefix such as "[INFO] ASCENDCKERNEL(10000,name):...".
std::string process_of(std::string_view before) {
  const std::string_view rest =
      before.substr(0, kLongestPart).substr(std::min(before.size(), before.substr(0, kLongestPart).find('(') + 1));
  const size_t end = rest.find_first_not_of("0123456789");
  return rest.size() < before.size() && end != kNone && rest[end] == ',' ? std::string(rest.substr(0, end)) : "";
}

// Tells whether arithmetic follows a number: "* two" and "- 16" are such, but not "- done" or "- 2024-10-12".
bool is_operation(std::string_view after) {
  const size_t operand = after.find_first_not_of("*/+-< ");
  if (operand == 0 || operand == kNone) return false;
  const bool multiplies = (after[0] == '*' && after[1] != '*') || after.starts_with("<<");
  return multiplies || std::ranges::all_of(after.substr(operand), is_digit);
}

// A print may go on after its number. An operator or a thousands separator is kept, so that the value is refused.
std::string printed_value(std::string_view rest) {
  size_t end = 0;
  const auto goes_on = [&] {
    const bool joins_digits = end + 1 < rest.size() && is_digit(rest[end + 1]);
    const char next = rest[end];
    return is_in_name(next) || std::string_view("*/+-<>").find(next) != kNone ||
           (joins_digits && (next == ',' || next == '\'' || next == '.'));
  };
  while (end < rest.size() && goes_on()) ++end;
  const std::string_view whole = trim(rest.substr(0, rest.find_first_of(",;", end)));
  return std::string(is_operation(trim(whole.substr(std::min(end, whole.size())))) ? whole : rest.substr(0, end));
}

// In code, a value is everything up to the sign that ends the expression.
std::string coded_value(std::string_view rest) {
  size_t end = 0;
  for (int depth = 0; end < rest.size() && (depth > 0 || std::string_view(";,)}").find(rest[end]) == kNone); ++end)
    depth += rest[end] == '(' ? 1 : rest[end] == ')' ? -1 : 0;
  std::string value(trim(rest.substr(0, end)));
  std::erase(value, '\'');
  return value;
}

// An argument that is not a plain number gives 0.
void read_arguments(std::string_view rest, std::span<int32_t> sizes) {
  for (int32_t& size : sizes) {
    const std::string argument = coded_value(rest);
    if (!spells(argument, size)) size = 0;
    rest = trim(trim(rest).substr(std::min(argument.size(), trim(rest).size())));
    rest = rest.starts_with(',') ? rest.substr(1) : "";
  }
}

std::string_view past_joiners(std::string_view rest) {
  for (const std::string_view joiner : kJoiners) {
    if (rest.starts_with(joiner)) return past_joiners(rest.substr(joiner.size()));
  }
  return rest;
}

}  // namespace

// "/*.so" is a file pattern in a log, and "://" part of an address.
std::string FieldScanner::without_comments(std::string_view text) {
  std::string kept;
  for (size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = text.substr(at);
    const bool may_open = kept.empty() || std::string_view(" \t;,{}()").find(kept.back()) != kNone;
    if (is_in_comment_) {
      is_in_comment_ = !rest.starts_with("*/");
      at += is_in_comment_ ? 0 : 1;
    } else if (may_open && rest.starts_with("/*") && !rest.starts_with("/*.") && !rest.starts_with("/*/")) {
      is_in_comment_ = true;
      ++at;
    } else if (may_open && (rest.starts_with("//") || (rest.starts_with("# ") && !kept.empty()))) {
      break;
    } else {
      kept += text[at];
    }
  }
  return std::string(trim(kept));
}

void FieldScanner::follow_directive(std::string_view directive) {
  if (directive.starts_with("if") && scopes_.size() < kDeepestScope)
    scopes_.push_back({.branch = ++branches_, .fixed = scopes_.back().fixed});
  if (directive.starts_with("el")) scopes_.back().branch = ++branches_;
  if (directive.starts_with("endif") && scopes_.size() > 1) scopes_.pop_back();
}

void FieldScanner::read(const Line& line) {
  const std::string text = without_comments(trim(line.text));
  is_static_tiling_ =
      is_static_tiling_ || text.find("StaticTiling") != kNone || text.find("GetMatmulApiTiling") != kNone;
  if (text.empty()) return;
  if (text.starts_with('#')) follow_directive(trim(std::string_view(text).substr(1)));
  std::string& open = waiting_.text;
  const size_t setter = open.rfind("set_");
  const bool is_open = (setter != kNone && open.find('(', setter) != kNone && open.find(')', setter) == kNone) ||
                       (open.ends_with(" =") && text.find_first_of("=:") == kNone);
  if ((is_open || text.starts_with("= ")) && open.size() < kLongestPart) return void(open += " " + text);
  finish();
  waiting_ = {line.number, text};
}

void FieldScanner::finish() {
  const Line line = std::exchange(waiting_, {});
  scan(line.text, line.number);
  follows_condition_ = line.text.ends_with(')') || line.text.ends_with("else");
}

void FieldScanner::scan(std::string_view text, int64_t line) {
  for (size_t start = 0, end = 0; start < text.size(); start = std::max(end, start + 1)) {
    if (text[start] == '{') open_braces(text.substr(0, start));
    if (text[start] == '}' && scopes_.size() > 1) scopes_.pop_back();
    for (end = start; end < text.size() && is_in_name(text[end]);) ++end;
    if (end > start) read_pair(text, start, end, line);
  }
}

void FieldScanner::open_braces(std::string_view before) {
  before = trim(before);
  const std::string path = path_ending(trim(before.substr(0, before.size() - (before.ends_with('=') ? 1 : 0))));
  const Scope outer = scopes_.back();
  const bool is_member = path.starts_with('.');
  if (scopes_.size() == kDeepestScope) scopes_.erase(scopes_.begin() + 1);
  ++branches_;
  // An element of an array has no name.
  scopes_.push_back({branches_,
                     is_member      ? outer.object.substr(0, kLongestPart) + path
                     : path.empty() ? "{" + std::to_string(branches_)
                                    : path,
                     is_member ? outer.outer_branch : outer.branch, outer.fixed});
}

void FieldScanner::read_pair(std::string_view text, size_t start, size_t end, int64_t line) {
  const std::string_view before = text.substr(0, start), after = trim(text.substr(end, kLongestPart));
  std::string_view name = text.substr(start, end - start);
  if ((name == "SetFixSplit" || name == "SetSingleShape") && after.starts_with('(')) {
    const std::span<int32_t> fixed = scopes_.back().fixed;
    return read_arguments(after.substr(1), name == "SetFixSplit" ? fixed.last(3) : fixed.first(3));
  }
  const bool is_setter = name.starts_with("set_") && after.starts_with('(');
  Assignment pair{line};
  if (after.starts_with("==") || after.starts_with("::")) return;
  if (!spell(name = name.substr(is_setter ? 4 : 0), pair)) {
    if (name.empty() || past_joiners(after).find_first_of("0123456789") != 0 || !spell_slip(name, pair)) return;
  }

  const std::string path = before.ends_with('.') || before.ends_with("->") ? path_ending(before) : "";
  const bool is_designated = path == "." && scopes_.size() > 1, assigns = after.starts_with('=');
  const bool changes = after.starts_with("++") || after.starts_with("--") ||
                       (after.size() > 1 && after[1] == '=' && std::string_view("+-*/%&|^").find(after[0]) != kNone);
  if (is_setter || (!path.empty() && (assigns || changes) && (path == "." || after.find(';') != kNone))) {
    const std::string_view statement = trim(before.substr(before.find_last_of(";{}") + 1));
    const bool is_conditional =
        statement.find_first_of(" (") != kNone || (follows_condition_ && statement.size() == before.size());
    pair.source = Source::cpp;
    pair.fixed = scopes_.back().fixed;
    pair.owner = is_designated ? scopes_.back().object + "." : path;
    pair.branch = is_designated ? scopes_.back().outer_branch : is_conditional ? ++branches_ : scopes_.back().branch;
    pair.value = coded_value(after.substr(changes ? 0 : 1));
  } else {
    const std::string_view rest = past_joiners(after);
    const std::string label = lower_case(trim(before.substr(before.size() - std::min<size_t>(before.size(), 20))));
    pair.source = label.ends_with("matmultiling:") && assigns ? Source::info_log
                  : lower_case(path).ends_with("tiling.")     ? Source::marked
                                                              : Source::text;
    pair.owner = process_of(before) + path;
    // A label or an object's name before a line's first field holds for the bare names after it.
    if (path.empty() && last_printed_.line == line) {
      pair.source = std::max(pair.source, last_printed_.source);
      pair.owner = last_printed_.owner;
    }
    pair.value = printed_value(rest);
    // A single letter is a field only by a sign, or as we write it.
    const bool has_sign = after.substr(0, after.size() - rest.size()).find_first_of("=:{") != kNone;
    const bool is_doubtful = name.size() == 1 && !has_sign && (name != upper_case(name) || rest.size() != after.size());
    if (is_doubtful || (pair.source == Source::text && text.starts_with('#'))) return;
  }

  if (std::ranges::count(kWordsForZero, pair.value) != 0) pair.value = "0";
  if (std::ranges::count(kWordsForOne, pair.value) != 0) pair.value = "1";
  const bool is_number =
      !pair.value.empty() && is_digit(pair.value[pair.value.starts_with('-') && pair.value.size() > 1 ? 1 : 0]);
  const bool is_name = std::ranges::all_of(pair.value, [](char c) { return is_in_name(c) || c == ':' || c == '.'; });
  // Prose and format strings name fields too.
  if (pair.value.empty() || pair.value.starts_with('%') || (!is_number && pair.source != Source::cpp && !assigns))
    return;
  pair.is_unknown = is_number ? is_static_tiling_ && pair.value == "-1" : is_name;
  if (pair.source != Source::cpp) last_printed_ = pair;
  take_(std::move(pair));
}

}  // namespace tilingcalc
