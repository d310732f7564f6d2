// TCubeTiling as we handle it: the vendor's field names, and access by Field, Side or Axis.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "tilingcalc/core/choices.hpp"
#include "tilingcalc/core/side.hpp"
#include "tilingcalc/core/tiling_fields.hpp"

namespace tilingcalc {

enum class Field : uint8_t {
#define X(name) name,
  TILINGCALC_TILING_FIELDS(X)
#undef X
};

// `using namespace field_names` stands for `using enum Field`, which g++ 10 lacks.
namespace field_names {
#define X(name) inline constexpr Field name = Field::name;
TILINGCALC_TILING_FIELDS(X)
#undef X
}  // namespace field_names

#define X(name) Field::name,
inline constexpr std::array kFields{TILINGCALC_TILING_FIELDS(X)};
#undef X

inline constexpr size_t kTilingBytes = 4 * kFields.size();

using FieldSet = EnumSet<Field>;
inline constexpr FieldSet kAllFields = [] {
  FieldSet all;
  for (const Field field : kFields) all.insert(field);
  return all;
}();

// The fields that mirror each other.
struct SideFields {
  Field single, base, step, step_k, depth, db_l0;
};
inline constexpr SidePair<SideFields> kSideFields{{{
    {Field::singleCoreM, Field::baseM, Field::stepM, Field::stepKa, Field::depthA1, Field::dbL0A},
    {Field::singleCoreN, Field::baseN, Field::stepN, Field::stepKb, Field::depthB1, Field::dbL0B},
}}};
inline constexpr PerAxis<Field> kSingleFields{{Field::singleCoreM, Field::singleCoreN, Field::singleCoreK}};
inline constexpr PerAxis<Field> kBaseFields{{Field::baseM, Field::baseN, Field::baseK}};

struct Tiling {
#define X(name) int32_t name = 0;
  TILINGCALC_TILING_FIELDS(X)
#undef X

  int32_t& operator[](Field field);
  int32_t operator[](Field field) const;

  // Widened, for arithmetic.
  int64_t single(Axis axis) const { return (*this)[kSingleFields[axis]]; }
  int64_t base(Axis axis) const { return (*this)[kBaseFields[axis]]; }
  int64_t single(Side side) const { return side == Side::a ? singleCoreM : singleCoreN; }
  int64_t base(Side side) const { return side == Side::a ? baseM : baseN; }
  int64_t step(Side side) const { return side == Side::a ? stepM : stepN; }
  int64_t step_k(Side side) const { return side == Side::a ? stepKa : stepKb; }
  int64_t depth(Side side) const { return side == Side::a ? depthA1 : depthB1; }
  int64_t db_l0(Side side) const { return side == Side::a ? dbL0A : dbL0B; }

  auto operator<=>(const Tiling&) const = default;  // NOLINT(modernize-use-nullptr): it mistakes the comparison with 0
};

#define X(name) &Tiling::name,
inline constexpr EnumArray<Field, int32_t Tiling::*, kFields.size()> kFieldMembers{{TILINGCALC_TILING_FIELDS(X)}};
#undef X

inline int32_t& Tiling::operator[](Field field) { return this->*kFieldMembers[field]; }
inline int32_t Tiling::operator[](Field field) const { return this->*kFieldMembers[field]; }

std::string_view name_of(Field field);
// As log lines have it: usedL1Size for shareL1Size, and so on.
std::string_view log_name_of(Field field);
// By either name, in any letter case.
std::optional<Field> field_named(std::string_view name);
// The same, with or without "tiling.".
std::optional<Field> find_field(std::string_view name);

// Little-endian, kTilingBytes long.
std::string to_bytes(const Tiling& tiling);
// Reads the first kTilingBytes, which must be there.
Tiling tiling_from_bytes(std::string_view bytes);

}  // namespace tilingcalc
