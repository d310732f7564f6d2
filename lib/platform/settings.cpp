#include "tilingcalc/platform/settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

struct Range {
  int64_t least = 0;
  int64_t most = 0;
};

// Small enough for every size derived from them to fit its int32 field.
constexpr Range kBuffer{1, int64_t{1} << 28}, kOptionalBuffer{0, kBuffer.most};
constexpr Range kMemory{0, int64_t{1} << 50}, kFigure{0, 1'000'000};
constexpr Range kNameLength{1, 200}, kOptionalNameLength{0, kNameLength.most};

void read(int64_t& number, const Value& value, Range range) {
  const bool has_unit = value.kind() == Value::Kind::text && range.most >= kBuffer.most;
  number = has_unit ? parse_bytes(value.as_text(), range.least, range.most) : value.as_integer(range.least, range.most);
}
void read(bool& flag, const Value& value, Range /*unused*/) { flag = value.as_bool(); }
void read(std::string& text, const Value& value, Range length) {
  text = trim(value.as_text());
  if (std::ssize(text) < length.least || std::ssize(text) > length.most) {
    throw InputError(fmt::format("a name has {} to {} characters", length.least, length.most));
  }
}

void read(std::map<std::string, std::string>& intrinsics, const Value& value, Range /*unused*/) {
  if (!value.is_object()) throw InputError("expected lines of the form `Intrinsic_mmad: s8,f162f32`");
  intrinsics.clear();
  for (const auto& [name, types] : value.members()) intrinsics[name] = types.as_text();
}

void read(std::vector<std::string>& arch_folders, const Value& value, Range /*unused*/) {
  arch_folders.clear();
  for (const Value& item : value.one_or_many()) {
    if (!is_arch_folder(item.as_text())) throw InputError(in_quotes(item.as_text()) + " is not a name like arch35");
    arch_folders.push_back(item.as_text());
  }
}

template <typename Enum>
void read(EnumSet<Enum>& set, const Value& value, Range /*unused*/ = {}) {
  set = {};
  for (const Value& item : value.one_or_many()) {
    if constexpr (std::is_same_v<Enum, Dtype>) {
      set.insert(parse_dtype(item.as_text()));
    } else {
      set.insert(parse_choice<Enum>(item.as_text()));
    }
  }
}

constexpr std::array<std::pair<const char*, EnumSet<Dtype> TypeRow::*>, 4> kTypeColumns{
    {{"a", &TypeRow::a}, {"b", &TypeRow::b}, {"bias", &TypeRow::bias}, {"c", &TypeRow::c}}};

TypeRow type_row_of(const Value& item) {
  const std::array<std::string, 5> known{"a", "b", "bias", "c", "mx"};
  for (const std::string& key : item.keys()) {
    if (!is_among(key, known)) throw InputError(unknown_name("key", key, known));
  }
  TypeRow row{.mx = item.has("mx") && item["mx"].as_bool()};
  for (const auto& [key, column] : kTypeColumns) {
    if (!item.has(key)) throw InputError(fmt::format("{} is missing", key));
    read(row.*column, item[key]);
  }
  // Alignments are counted in elements per 32 bytes.
  for (const Dtype dtype : all_dtypes()) {
    if ((row.a.contains(dtype) || row.b.contains(dtype)) && (bits_of(dtype) < 4 || 32 % bits_of(dtype) != 0))
      throw InputError("an input type has 4, 8, 16 or 32 bits");
  }
  return row;
}

void read(std::vector<TypeRow>& rows, const Value& value, Range /*unused*/) {
  rows.clear();
  for (const Value& item : value.as_list())
    at_place("row " + std::to_string(rows.size() + 1), [&] { rows.push_back(type_row_of(item)); });
}

template <typename T>
Value written(const T& scalar) {
  return scalar;
}

template <typename Enum>
Value written(const EnumSet<Enum>& set) {
  Value names = Value::list();
  for (unsigned number = 0; number < 64; ++number) {
    if (set.contains(static_cast<Enum>(number))) names.push(name_of(static_cast<Enum>(number)));
  }
  return names;
}

Value written(const std::vector<std::string>& names) { return Value::list_of(names); }

Value written(const std::map<std::string, std::string>& intrinsics) {
  Value object = Value::object();
  for (const auto& [name, types] : intrinsics) object.add(name, types);
  return object;
}

Value written(const std::vector<TypeRow>& rows) {
  Value list = Value::list();
  for (const TypeRow& row : rows) {
    Value& item = list.push(Value::object());
    for (const auto& [key, column] : kTypeColumns) item.add(key, written(row.*column));
    if (row.mx) item.add("mx", true);
  }
  return list;
}

struct Setting {
  std::string_view key;
  void (*read)(Profile&, const Value&);
  Value (*write)(const Profile&);
};

// The key is the member's path.
#define SETTING(member, ...)                                                                              \
  Setting {                                                                                               \
#member, [](Profile& profile, const Value& value) { read(profile.member, value, Range{__VA_ARGS__}); }, \
        [](const Profile& profile) { return written(profile.member); } \
  }
#define TIMING_SETTING(name, least, most, ...) SETTING(timing.name, least, most),

// NOLINTBEGIN(bugprone-macro-parentheses)
constexpr std::array kSettings{SETTING(name, kNameLength),
                               SETTING(family, kNameLength),
                               SETTING(npu_arch, kFigure),
                               SETTING(arch_folders),
                               SETTING(cube_cores, 1, 1024),
                               SETTING(vector_cores, 0, 2048),
                               SETTING(split_cores),
                               SETTING(has_fixpipe),
                               SETTING(clock_mhz, 1, kFigure.most),
                               SETTING(memory_size, kMemory),
                               SETTING(l2_size, kMemory),
                               SETTING(l1_size, kBuffer),
                               SETTING(l0a_size, kBuffer),
                               SETTING(l0b_size, kBuffer),
                               SETTING(l0c_size, kBuffer),
                               SETTING(ub_size, kOptionalBuffer),
                               SETTING(bt_size, kOptionalBuffer),
                               SETTING(fb0_size, kOptionalBuffer),
                               SETTING(reserved_size, kOptionalBuffer),
                               SETTING(system_workspace, 0, UINT32_MAX),
                               SETTING(vector_reg_width, kFigure),
                               SETTING(ddr_rate, kFigure),
                               SETTING(l2_rate, kFigure),
                               SETTING(aic_version, kOptionalNameLength),
                               SETTING(cube_vector_combine, kOptionalNameLength),
                               SETTING(intrinsics),
                               SETTING(matmul.types),
                               SETTING(matmul.input_positions),
                               SETTING(matmul.bias_positions),
                               SETTING(matmul.c_positions),
                               SETTING(matmul.a_formats),
                               SETTING(matmul.b_formats),
                               SETTING(matmul.c_formats),
                               SETTING(matmul.schedules),
                               SETTING(matmul.untransposable_a),
                               SETTING(matmul.aligned_c_positions),
                               SETTING(matmul.converts_nd_in_ub),
                               SETTING(matmul.bias_in_share_l1),
                               SETTING(matmul.tscm_is_nz),
                               SETTING(matmul.long_rows_need_option),
                               SETTING(matmul.sparsity),
                               SETTING(matmul.l1_guard_size, kOptionalBuffer),
                               SETTING(matmul.pads_half_bias),
                               SETTING(matmul.transposes_b_in_ub),
                               SETTING(matmul.takes_any_depth),
                               SETTING(matmul.fixpipe_reaches_ub),
                               SETTING(matmul.constant_tiling),
                               TILINGCALC_TIMING_FIELDS(TIMING_SETTING)};
// NOLINTEND(bugprone-macro-parentheses)

const Setting& setting_named(std::string_view key) {
  const auto* found = std::ranges::find(kSettings, key, &Setting::key);
  if (found == kSettings.end()) {
    found = std::ranges::find_if(kSettings, [&](const Setting& setting) { return same_name(setting.key, key); });
  }
  if (found != kSettings.end()) return *found;
  std::vector<std::string> keys{"extends", "matmul", "timing"};
  for (const Setting& setting : kSettings) keys.emplace_back(setting.key);
  throw InputError(unknown_name("key", key, keys));
}

}  // namespace

void apply_setting(Profile& profile, std::string_view key, const Value& value) {
  const Setting& setting = setting_named(key);
  at_place(setting.key, [&] { setting.read(profile, value); });
}

void apply_settings(Profile& profile, const Value& settings, std::string_view source, const std::string& prefix) {
  if (!settings.is_object())
    throw InputError(place_in(source, settings.line()), "expected lines of the form `key: value`");
  for (size_t i = 0; i < settings.keys().size(); ++i) {
    const std::string key = prefix + settings.keys()[i];
    const Value& value = settings.items()[i];
    if (is_among(key, {"matmul", "timing"})) {
      apply_settings(profile, value, source, key + ".");
    } else if (!same_name(key, "extends")) {
      at_place(place_in(source, value.line()), [&] { apply_setting(profile, key, value); });
    }
  }
}

Value settings_of(const Profile& profile) {
  Value settings = Value::object();
  for (const Setting& setting : kSettings) {
    const std::vector<std::string_view> path = split(setting.key, '.');
    if (path.size() > 1 && !settings.has(path[0])) settings.add(std::string(path[0]), Value::object());
    (path.size() > 1 ? *settings.member(path[0]) : settings).add(std::string(path.back()), setting.write(profile));
  }
  return settings;
}

}  // namespace tilingcalc
