// Numbers and switches as people type them, and sizes and times as we show them back.
#pragma once

#include <charconv>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

namespace tilingcalc {

// Tells whether all of the text is one number of this type, which it then stores.
template <typename Number>
bool spells(std::string_view text, Number& number, int base = 10) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  return error == std::errc() && end == text.data() + text.size();
}

bool spells(std::string_view text, double& number);

// A decimal integer within [least, most]. Throws InputError naming what is wrong with any other text.
int64_t parse_integer(std::string_view text, int64_t least, int64_t most);

// Says that a whole number in this form may have lost digits.
std::string rounded_message(std::string_view text);

// Reads a whole number with an optional binary unit: "256KiB", "256 KB", "1M".
int64_t parse_bytes(std::string_view text, int64_t least, int64_t most);

// 0/1, true/false, yes/no or on/off.
bool parse_switch(std::string_view text);

// Stands for std::bit_cast, which g++ 10 lacks.
template <typename To, typename From>
To bit_cast(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

// The median of one value or more.
double median_of(std::vector<double> values);

// "512 B", "511.75 KiB", "4.5 GiB".
std::string format_bytes(double bytes);

// "12.3 us", "4.16 ms", "1.2 s".
std::string format_time(double microseconds);

}  // namespace tilingcalc
