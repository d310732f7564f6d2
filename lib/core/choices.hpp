// The enumerations of a request and of its result, each with its names in the same order.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace tilingcalc {

enum class Format : uint8_t { nd, nz, nd_align, vector, column_major, zn, zz, nn, scalar };
enum class Position : uint8_t { gm, vecout, tscm, vecin, co1, veccalc, a1, a2, b1, b2, c1, c2, co2, spm };
enum class Dequant : uint8_t { none, scalar, tensor, vector };
enum class Traverse : uint8_t { free, m, n };
enum class Mode : uint8_t { cube, mix };
enum class Distribution : uint8_t { fixed, cyclic };  // `fixed` is spelled "static" outside C++
enum class Template : uint8_t { mdl, norm };
enum class Schedule : uint8_t { inner, outer, nbuffer33 };
enum class L2State : uint8_t { warm, cold };
enum class BatchLayout : uint8_t { none, normal, bsngd, sbngd, bngs1s2 };

struct Choice {
  std::string_view name;
  std::array<std::string_view, 2> other_spellings{};
};

struct Choices {
  std::string_view noun;
  std::span<const Choice> values;
};

// Found by overload, for example choices_of(Format{}).
const Choices& choices_of(Format);
const Choices& choices_of(Position);
const Choices& choices_of(Dequant);
const Choices& choices_of(Traverse);
const Choices& choices_of(Mode);
const Choices& choices_of(Distribution);
const Choices& choices_of(Template);
const Choices& choices_of(Schedule);
const Choices& choices_of(L2State);
const Choices& choices_of(BatchLayout);

template <typename Enum>
concept ChoiceEnum = requires(Enum value) {
  choices_of(value);
};

template <ChoiceEnum Enum>
std::string_view name_of(Enum value) {
  return choices_of(value).values[static_cast<size_t>(value)].name;
}

// The index of a name in any letter case. Throws InputError for an unknown one.
size_t parse_choice(const Choices& choices, std::string_view text);

template <ChoiceEnum Enum>
Enum parse_choice(std::string_view text) {
  return static_cast<Enum>(parse_choice(choices_of(Enum{}), text));
}

// A set of enumerators whose numbers are below 64.
template <typename Enum>
struct EnumSet {
  uint64_t bits = 0;

  constexpr EnumSet() = default;
  constexpr EnumSet(std::initializer_list<Enum> members) {
    for (const Enum member : members) insert(member);
  }
  constexpr void insert(Enum member) { bits |= uint64_t{1} << static_cast<unsigned>(member); }
  constexpr void erase(Enum member) { bits &= ~(uint64_t{1} << static_cast<unsigned>(member)); }
  constexpr bool contains(Enum member) const { return ((bits >> static_cast<unsigned>(member)) & 1) != 0; }
  constexpr bool contains_all(EnumSet members) const { return (members.bits & ~bits) == 0; }
  constexpr bool empty() const { return bits == 0; }
  constexpr bool operator==(const EnumSet&) const = default;
};

}  // namespace tilingcalc
