#include "tilingcalc/core/tiling.hpp"

#include <stdexcept>

#include "tilingcalc/core/names.hpp"

namespace tilingcalc {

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

std::optional<Field> find_field(std::string_view name) {
  name = without_prefix(name, "tiling.");
  for (const Field field : kFields) {
    if (same_name(name, name_of(field)) || same_name(name, log_name_of(field))) return field;
  }
  return std::nullopt;
}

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
