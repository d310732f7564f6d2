// A with M and B with N mirror each other. Code that takes a Side serves both.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace tilingcalc {

enum class Side : uint8_t { a, b };
enum class Axis : uint8_t { m, n, k };

inline constexpr std::array kSides{Side::a, Side::b};
inline constexpr std::array kAxes{Axis::m, Axis::n, Axis::k};

constexpr Side other(Side side) { return side == Side::a ? Side::b : Side::a; }
// The axis that an operand does not share with the other.
constexpr Axis axis_of(Side side) { return side == Side::a ? Axis::m : Axis::n; }
constexpr const char* name_of(Side side) { return side == Side::a ? "A" : "B"; }
constexpr const char* name_of(Axis axis) { return std::array{"M", "N", "K"}[static_cast<size_t>(axis)]; }

template <typename Index, typename T, size_t Count>
struct EnumArray : std::array<T, Count> {
  constexpr T& operator[](Index index) { return this->data()[static_cast<size_t>(index)]; }
  constexpr const T& operator[](Index index) const { return this->data()[static_cast<size_t>(index)]; }
};

template <typename T>
using SidePair = EnumArray<Side, T, 2>;
template <typename T>
using PerAxis = EnumArray<Axis, T, 3>;

}  // namespace tilingcalc
