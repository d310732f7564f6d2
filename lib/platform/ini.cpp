#include "tilingcalc/platform/ini.hpp"

#include <fmt/core.h>
#include <ini.h>

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/spellings.hpp"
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
  // These are the other entries of our sections, and the other sections, each with its line.
  std::vector<std::pair<std::string, Value>> other_keys;
  std::map<std::string, int> other_sections;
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
  std::string_view written = trim(split(text, '#').front());
  if (written.size() > 1 && written.front() == '"' && written.back() == '"')
    written = written.substr(1, written.size() - 2);
  Value value = written;
  value.set_line(reading.line);
  const auto is_here = [&](const PlatformFigure& known) { return same_name(section, known.section); };
  const auto* known =
      std::ranges::find_if(kIniKeys, [&](const auto& next) { return is_here(next) && same_name(name, next.key); });
  if (written.empty()) return 1;
  if (known != kIniKeys.end()) {
    Value& kept = reading.values[known - kIniKeys.begin()];
    if (!kept.is_null() && kept != value) reading.repeated_at = reading.line;
    kept = value;
  } else if (*section == '\0' || std::ranges::any_of(kIniKeys, is_here)) {
    reading.other_keys.emplace_back(name, value);
  } else {
    reading.other_sections.emplace(section, reading.line);
  }
  return 1;
}

// A figure that is missing may be there in another spelling or section, and is then read. A slip is refused.
void look_for_missing(size_t index, Reading& reading, std::string_view source) {
  const PlatformFigure& wanted = kIniKeys[index];
  const auto refuse_if_close = [&](const std::string& name, std::string_view ours, int line) {
    refuse_misspelling(name, misspelt_names(name, std::array{std::string(ours)}), place_in(source, line));
  };
  for (const auto& [name, value] : reading.other_keys) {
    if (same_name(name, wanted.key) ||
        (index == kPart ? key_meant_by(name) == Key::soc : setting_meant_by(name) == wanted.setting)) {
      reading.values[index] = value;
      return;
    }
  }
  for (const auto& [name, value] : reading.other_keys) {
    // The files have fb1_size beside fb0_size, and it is no slip.
    const auto has_other_digits = [](char written, char meant) {
      return written == meant || (is_digit(written) && is_digit(meant));
    };
    if (!std::ranges::equal(name, wanted.key, has_other_digits) && setting_meant_by(name) == name)
      refuse_if_close(name, wanted.key, value.line());
  }
  for (const auto& [name, line] : reading.other_sections) refuse_if_close(name, wanted.section, line);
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
  for (size_t i = 0; i < kIniKeys.size(); ++i) {
    if (reading.values[i].is_null()) look_for_missing(i, reading, source);
  }
  return reading;
}

}  // namespace

bool is_platform_ini(std::string_view text) {
  return std::ranges::any_of(lines_of(text), [](std::string_view line) {
    return is_among(trim(line), {"[version]", "[SoCInfo]", "[AICoreSpec]"});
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
  const auto place_of = [&](size_t index) { return place_in(source, values[index].line()); };
  const size_t named = values[kFamily].is_null() ? kPart : kFamily;
  // The family comes first: the first-generation file calls its chip Ascend910B, as we call the later family.
  Profile profile = at_place(place_of(named), [&] { return *chip_named(values[named].as_text()).profile; });
  if (const ProfilePtr part = find_profile(values[kPart].as_text()); part && part->family == profile.family)
    profile = *part;
  const int64_t vectors_per_cube = profile.cores_per_cube(Mode::mix);
  for (size_t i = kPart; i < kIniKeys.size(); ++i) {
    // The cube cores have been read by now, and each brings its vector cores unless the file counts those too.
    if (kIniKeys[i].member == &Profile::vector_cores && profile.split_cores)
      profile.vector_cores = profile.cube_cores * vectors_per_cube;
    if (!values[i].is_null()) at_place(place_of(i), [&] { apply_setting(profile, kIniKeys[i].setting, values[i]); });
  }
  if (!reading.intrinsics.empty()) profile.intrinsics = reading.intrinsics;
  return profile;
}

}  // namespace tilingcalc
