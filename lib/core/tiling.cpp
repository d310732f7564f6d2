#include "tilingcalc/core/tiling.hpp"

#include <stdexcept>
#include <unordered_map>

#include "tilingcalc/core/names.hpp"

namespace tilingcalc {
namespace {

// The hash and the equality of a table of names.
struct ByName {
  size_t operator()(std::string_view name) const { return std::hash<std::string>()(fold(name)); }
  bool operator()(std::string_view left, std::string_view right) const { return same_name(left, right); }
};

}  // namespace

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
    std::unordered_map<std::string_view, Field, ByName, ByName> by_name;
    for (const Field field : kFields) by_name.insert({{name_of(field), field}, {log_name_of(field), field}});
    return by_name;
  }();
  const auto found = fields.find(name);
  return found != fields.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<Field> find_field(std::string_view name) { return field_named(without_prefix(name, "tiling.")); }

std::string to_bytes(const Tiling& tiling) {
  std::string bytes;
  for (const Field field : kFields) {
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(tiling[field] >> shift);
  }
  return bytes;
}

Tiling tiling_from_bytes(std::string_view bytes) {
  Tiling tiling;
  if (bytes.size() < kTilingBytes) throw std::out_of_range("too few bytes for a TCubeTiling");
  const auto* next = reinterpret_cast<const unsigned char*>(bytes.data());
  for (const Field field : kFields) {
    tiling[field] = static_cast<int32_t>(next[0] | next[1] << 8 | next[2] << 16 | uint32_t{next[3]} << 24);
    next += 4;
  }
  return tiling;
}

}  // namespace tilingcalc
