#include "tilingcalc/core/tiling.hpp"

#include <bit>
#include <cstring>
#include <stdexcept>
#include <unordered_map>

#include "tilingcalc/core/names.hpp"

namespace tilingcalc {

// The struct lies in memory as a kernel takes it.
static_assert(sizeof(Tiling) == kTilingBytes && std::endian::native == std::endian::little);

std::string_view name_of(Field field) {
#define X(name) #name,
  static constexpr EnumArray<Field, std::string_view, kFields.size()> kNames{{TILINGCALC_TILING_FIELDS(X)}};
#undef X
  return kNames[field];
}

std::string_view log_name_of(Field field) {
  switch (field) {
    case Field::shareL1Size: return "usedL1Size";
    case Field::shareL0CSize: return "usedL0CSize";
    case Field::shareUbSize: return "usedUBSize";
    default: return name_of(field);
  }
}

std::optional<Field> field_named(std::string_view name) {
  // A table, since every name on every line of a log is looked up.
  static const auto fields = [] {
    std::unordered_map<std::string, Field> by_name;
    for (const Field field : kFields)
      by_name.insert({{fold(name_of(field)), field}, {fold(log_name_of(field)), field}});
    return by_name;
  }();
  const auto found = fields.find(fold(name));
  return found != fields.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<Field> find_field(std::string_view name) { return field_named(without_prefix(name, "tiling.")); }

std::string to_bytes(const Tiling& tiling) { return {reinterpret_cast<const char*>(&tiling), kTilingBytes}; }

Tiling tiling_from_bytes(std::string_view bytes) {
  if (bytes.size() < kTilingBytes) throw std::out_of_range("too few bytes for a TCubeTiling");
  Tiling tiling;
  std::memcpy(static_cast<void*>(&tiling), bytes.data(), kTilingBytes);
  return tiling;
}

}  // namespace tilingcalc
