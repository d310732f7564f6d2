#include "tilingcalc/core/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>

#include "tilingcalc/core/error.hpp"

namespace tilingcalc {
namespace {

constexpr std::string_view kDigits = "0123456789";

bool is_separator(char c) { return c == '_' || c == '-' || c == ' '; }
char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

// Insertions, deletions, substitutions and swaps of neighbours.
size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> before(to.size() + 1), previous(to.size() + 1), current(to.size() + 1);
  std::iota(current.begin(), current.end(), 0);
  for (size_t i = 1; i <= from.size(); ++i) {
    before.swap(previous);
    previous.swap(current);
    current[0] = i;
    for (size_t j = 1; j <= to.size(); ++j) {
      current[j] = std::min({previous[j] + 1, current[j - 1] + 1, previous[j - 1] + (from[i - 1] != to[j - 1])});
      const bool swapped = i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1];
      if (swapped) current[j] = std::min(current[j], before[j - 2] + 1);
    }
  }
  return current.back();
}

[[noreturn]] void refuse_range(std::string_view text, bool too_large, int64_t least, int64_t most) {
  if (too_large) throw InputError(fmt::format("{} is too large: the limit is {}", in_quotes(text), most));
  throw InputError(fmt::format("{} is too small: it must be at least {}", in_quotes(text), least));
}

}  // namespace

std::string_view trim(std::string_view text) {
  const auto is_space = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    parts.push_back(text.substr(0, end));
  }
  return parts;
}

std::string fold(std::string_view name) {
  std::string folded;
  for (const char c : trim(name)) {
    if (!is_separator(c)) folded += lower(c);
  }
  return folded;
}

bool same_name(std::string_view left, std::string_view right) {
  for (size_t i = 0, j = 0;; ++i, ++j) {
    while (i < left.size() && is_separator(left[i])) ++i;
    while (j < right.size() && is_separator(right[j])) ++j;
    if (i == left.size() || j == right.size()) return i == left.size() && j == right.size();
    if (lower(left[i]) != lower(right[j])) return false;
  }
}

std::vector<std::string> nearest_names(std::string_view name, std::span<const std::string> names) {
  const std::string wanted = fold(name.substr(0, 100));
  size_t best = std::max<size_t>(1, wanted.size() / 3);
  std::vector<std::string> nearest;
  for (const std::string& candidate : names) {
    const size_t distance = edit_distance(wanted, fold(candidate));
    if (distance > best || distance >= wanted.size()) continue;
    if (distance < best) nearest.clear();
    best = distance;
    if (nearest.size() < 3) nearest.push_back(candidate);
  }
  return nearest;
}

std::string unknown_name(std::string_view what, std::string_view name, std::span<const std::string> names) {
  std::string message = fmt::format("unknown {} {}", what, in_quotes(name));
  if (const auto nearest = nearest_names(name, names); !nearest.empty()) {
    return fmt::format("{}; did you mean {}?", message, join_or(nearest));
  }
  return names.empty() || names.size() > 16 ? message : fmt::format("{}; use {}", message, join_or(names));
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) text.append(&part == parts.data() ? "" : separator).append(part);
  return text;
}

std::string join_or(std::span<const std::string> parts) {
  return parts.size() < 2 ? join(parts) : join(parts.first(parts.size() - 1)) + " or " + parts.back();
}

std::string printable(std::string_view text) {
  std::string shown;
  for (size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    const bool c1_control = byte == 0xc2 && i + 1 < text.size() && (text[i + 1] & 0xe0) == 0x80;
    if (c1_control) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[++i]));
    } else if (byte < 0x20 || byte == 0x7f) {
      shown += fmt::format("\\x{:02x}", byte);
    } else {
      shown += text[i];
    }
  }
  return shown;
}

std::string in_quotes(std::string_view text) {
  size_t kept = std::min<size_t>(text.size(), 60);
  while (kept > 0 && kept < text.size() && (text[kept] & 0xc0) == 0x80) --kept;
  return fmt::format("'{}{}'", printable(text.substr(0, kept)), kept < text.size() ? "..." : "");
}

int64_t parse_integer(std::string_view text, int64_t least, int64_t most) {
  text = trim(text);
  const std::string_view number = text.substr(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
  int64_t value = 0;
  const auto [end, error] = std::from_chars(number.data(), number.data() + number.size(), value);
  const std::string_view whole = number.substr(0, end - number.data()), rest = number.substr(whole.size());

  // Data frames and spreadsheets write 1024 as 1024.0, but 1.000 may be a thousand.
  const bool zero_fraction = rest.starts_with('.') && rest.find_first_not_of('0', 1) == std::string_view::npos;
  if (zero_fraction && rest.size() == 4 && whole.size() <= 3) {
    throw InputError(fmt::format("{} is ambiguous: write {} or {}000", in_quotes(text), whole, whole));
  }
  if (error == std::errc::invalid_argument || !(rest.empty() || zero_fraction)) {
    throw InputError(fmt::format("{} is not a whole number in plain digits", in_quotes(text)));
  }
  if (error != std::errc()) refuse_range(text, !text.starts_with('-'), least, most);
  if (value < least || value > most) refuse_range(text, value > most, least, most);
  return value;
}

int64_t parse_bytes(std::string_view text, int64_t least, int64_t most) {
  text = trim(text);
  const size_t unit_start = text.find_last_of(kDigits) + 1;
  const std::string unit = fold(text.substr(unit_start));
  const size_t power = unit.empty() ? std::string_view::npos : std::string_view("kmg").find(unit[0]);
  if (unit_start == 0 || power == std::string_view::npos ||
      !(unit.size() == 1 || unit.substr(1) == "b" || unit.substr(1) == "ib")) {
    return parse_integer(text, least, most);
  }
  const int64_t value = parse_integer(text.substr(0, unit_start), 0, INT32_MAX) << (10 * (power + 1));
  if (value < least || value > most) refuse_range(text, value > most, least, most);
  return value;
}

bool parse_switch(std::string_view text) {
  text = trim(text);
  static constexpr std::array<std::string_view, 10> kWords{"0",   "1",   "false", "true", "no",
                                                           "yes", "off", "on",    "0.0",  "1.0"};
  for (size_t i = 0; i < kWords.size(); ++i) {
    if (text.size() == kWords[i].size() && same_name(text, kWords[i])) return i % 2 == 1;
  }
  throw InputError(fmt::format("{} is not a switch: use 0, 1, true or false", in_quotes(text)));
}

std::string format_bytes(double bytes) {
  static constexpr std::array kUnits{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < kUnits.size(); ++unit) bytes /= 1024;
  std::string number = fmt::format("{:.2f}", bytes);
  number.erase(number.find_last_not_of('0') + 1);
  if (number.back() == '.') number.pop_back();
  return number + " " + kUnits[unit];
}

std::string format_time(double microseconds) {
  static constexpr std::array kUnits{"us", "ms", "s"};
  size_t unit = 0;
  for (; microseconds >= 1000 && unit + 1 < kUnits.size(); ++unit) microseconds /= 1000;
  return fmt::format("{:.4g} {}", microseconds, kUnits[unit]);
}

}  // namespace tilingcalc
