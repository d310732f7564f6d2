#include "tilingcalc/core/numbers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <clocale>
#include <cmath>
#include <cstdlib>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

constexpr std::string_view kDigits = "0123456789";

// Gives the digits of a number such as 2.048E+03, and nothing for other text. A spreadsheet writes 4096 as 4.10E+03
// too, so every digit must be there, except in a round size such as 1e5.
std::string spelt_out(std::string_view text) {
  constexpr int kDigitsOfSize = 10;
  const size_t mark = text.find_first_of("eE");
  uint8_t power = 0;
  if (mark == std::string_view::npos || !spells(without_prefix(text.substr(mark + 1), "+"), power)) return "";
  const std::vector<std::string_view> parts = split(text.substr(0, mark), '.');
  if (parts.empty() || parts.size() > 2 || parts.front().empty()) return "";
  std::string digits = std::string(parts.front()).append(parts.size() == 2 ? parts.back() : "");
  const size_t length = parts.front().size() + power;
  if (!std::ranges::all_of(digits, is_digit) || digits.find_first_not_of('0', length) != std::string::npos) return "";
  if (digits.size() < length && (parts.size() == 2 || power >= kDigitsOfSize)) throw InputError(rounded_message(text));
  digits.resize(length, '0');
  return digits;
}

}  // namespace

std::string rounded_message(std::string_view text) {
  return in_quotes(text) + " is ambiguous, since it may have been rounded; write all of its digits, and nothing else";
}

// g++ 10 has no from_chars for doubles. Unlike that, strtod also takes a leading space, a plus sign and hexadecimal.
bool spells(std::string_view text, double& number) {
  if (text.empty() || text.front() == '+' || text.find_first_of("xX \t\n\v\f\r") != std::string_view::npos)
    return false;
  static const locale_t kPlainLocale = newlocale(LC_ALL_MASK, "C", nullptr);
  const std::string terminated(text);
  char* end = nullptr;
  errno = 0;
  const double value = strtod_l(terminated.c_str(), &end, kPlainLocale);
  if (end != terminated.c_str() + text.size() || (errno == ERANGE && (value == 0 || std::isinf(value)))) return false;
  number = value;
  return true;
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
    if (const std::string digits = spelt_out(text); !digits.empty()) return parse_integer(digits, least, most);
    throw InputError(fmt::format("{} is not a whole number in plain digits", in_quotes(text)));
  }
  // from_chars leaves the value alone when it needs more than 64 bits.
  if (error == std::errc() ? value > most : !text.starts_with('-'))
    throw InputError(fmt::format("{} is too large: the limit is {}", in_quotes(text), most));
  if (error != std::errc() || value < least)
    throw InputError(fmt::format("{} is too small: it must be at least {}", in_quotes(text), least));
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
  return parse_integer(std::to_string(value), least, most);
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

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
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
