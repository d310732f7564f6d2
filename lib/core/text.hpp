// Names and numbers as people type them, and as we show them back.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tilingcalc {

std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

// Lower case without `_`, `-` and spaces: "FRACTAL_NZ" and "fractal-nz" fold alike.
std::string fold(std::string_view name);
bool same_name(std::string_view left, std::string_view right);

// Up to three of `names` that `name` could be a misspelling of, closest first.
std::vector<std::string> nearest_names(std::string_view name, std::span<const std::string> names);
// "unknown WHAT 'name'", then the nearest names or, when they are few, all of them.
std::string unknown_name(std::string_view what, std::string_view name, std::span<const std::string> names);

std::string join(std::span<const std::string> parts, std::string_view separator = ", ");
// "a, b or c".
std::string join_or(std::span<const std::string> parts);

// With control characters escaped, so that it cannot steer a terminal or break a line.
std::string printable(std::string_view text);
// For a message: printable, in quotes, and cut short when long.
std::string in_quotes(std::string_view text);

// A decimal integer within [least, most]. Throws InputError naming what is wrong with any other text.
int64_t parse_integer(std::string_view text, int64_t least, int64_t most);
// The same, with an optional binary unit: "256KiB", "256 KB", "1M".
int64_t parse_bytes(std::string_view text, int64_t least, int64_t most);
// 0/1, true/false, yes/no or on/off.
bool parse_switch(std::string_view text);

// "512 B", "511.75 KiB", "4.5 GiB".
std::string format_bytes(double bytes);
// "12.3 us", "4.16 ms", "1.2 s".
std::string format_time(double microseconds);

}  // namespace tilingcalc
