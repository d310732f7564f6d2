#include "tilingcalc/platform/ini.hpp"

#include <fmt/core.h>
#include <ini.h>

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/platform/catalogue.hpp"
#include "tilingcalc/platform/figures.hpp"
#include "tilingcalc/platform/settings.hpp"

namespace tilingcalc {
namespace {

// The two names come first, then the other texts, and then the numbers.
constexpr size_t kFamily = 0, kPart = 1;
constexpr auto kIniKeys = [] {
  std::array<PlatformFigure, 4 + kPlatformFigures.size()> keys{
      {{"version", "Short_SoC_version"},
       {"version", "SoC_version", "name", nullptr, true},
       {"version", "AIC_version", "aic_version"},
       {"SoCInfo", "cube_vector_combine", "cube_vector_combine"}}};
  std::ranges::copy(kPlatformFigures, keys.begin() + 4);
  return keys;
}();

std::vector<std::string_view> lines_of(std::string_view text) {
  return split(text, text.find('\n') == std::string_view::npos ? '\r' : '\n');
}

struct Reading {
  std::vector<std::string_view> lines;
  int line = 0;
  std::array<Value, kIniKeys.size()> values;
  std::map<std::string, std::string> intrinsics;
  int repeated_at = 0;
};

// inih would read the rest of a long line as a new one, and an indented line as part of the value above. The long
// lines are lists of instruction types, which take_entry reads from the line itself.
char* next_line(char* buffer, int size, void* state) {
  Reading& reading = *static_cast<Reading*>(state);
  if (reading.line == std::ssize(reading.lines)) return nullptr;
  buffer[trim(reading.lines[reading.line++]).copy(buffer, size - 3)] = '\0';
  return buffer;
}

int take_entry(void* state, const char* section, const char* name, const char* text) {
  Reading& reading = *static_cast<Reading*>(state);
  if (same_name(section, "AICoreintrinsicDtypeMap")) {
    // A line is ANYTHING=NAME|TYPES.
    const std::string_view line = split(reading.lines[reading.line - 1], '#').front();
    const std::vector<std::string_view> parts = split(line.substr(line.find('=') + 1), '|');
    if (parts.size() == 2) reading.intrinsics.emplace(trim(parts[0]), trim(parts[1]));
  }
  const std::string_view uncommented = trim(split(text, '#').front());
  for (size_t i = 0; i < kIniKeys.size() && !uncommented.empty(); ++i) {
    if (!same_name(section, kIniKeys[i].section) || !same_name(name, kIniKeys[i].key)) continue;
    Value& value = reading.values[i];
    if (!value.is_null() && value.as_text() != uncommented) reading.repeated_at = reading.line;
    value = uncommented;
    value.set_line(reading.line);
  }
  return 1;
}

Reading read_entries(std::string_view text, std::string_view source) {
  Reading reading{lines_of(text)};
  // Later sections hold lines that are not `key=value`, so only a broken line of one of our keys is an error.
  if (const int broken = ini_parse_stream(next_line, &reading, take_entry, &reading); broken > 0) {
    const std::string line = fold(reading.lines[broken - 1]);
    if (std::ranges::any_of(kIniKeys, [&](const PlatformFigure& known) { return line.starts_with(fold(known.key)); })) {
      throw InputError(place_in(source, broken), "expected a line of the form key=value");
    }
  }
  if (reading.repeated_at > 0) {
    throw InputError(place_in(source, reading.repeated_at), "this key has another value above");
  }
  return reading;
}

// The family comes first: the first-generation file calls its chip Ascend910B, as we call the later family.
Profile base_of(const Value& family, const Value& part) {
  const Profile& named = *chip_named((family.is_null() ? part : family).as_text()).profile;
  const ProfilePtr known = find_profile(part.as_text());
  return known && known->family == named.family ? *known : named;
}

}  // namespace

bool is_platform_ini(std::string_view text) {
  return std::ranges::any_of(lines_of(text), [](std::string_view line) {
    const std::string_view heading = trim(line);
    return same_name(heading, "[version]") || same_name(heading, "[SoCInfo]") || same_name(heading, "[AICoreSpec]");
  });
}

Profile parse_platform_ini(std::string_view text, std::string_view source) {
  const Reading reading = read_entries(text, source);
  const auto& values = reading.values;
  for (size_t i = 0; i < kIniKeys.size(); ++i) {
    if (kIniKeys[i].required && values[i].is_null()) {
      throw InputError(source, fmt::format("{} is missing from [{}]", kIniKeys[i].key, kIniKeys[i].section));
    }
  }
  size_t at = values[kFamily].is_null() ? kPart : kFamily;
  try {
    Profile profile = base_of(values[kFamily], values[kPart]);
    for (at = kPart; at < kIniKeys.size(); ++at) {
      if (!values[at].is_null()) apply_setting(profile, kIniKeys[at].setting, values[at]);
    }
    if (!reading.intrinsics.empty()) profile.intrinsics = reading.intrinsics;
    return profile;
  } catch (const InputError& error) {
    throw InputError(place_in(source, values[at].line()), error.what());
  }
}

}  // namespace tilingcalc
