#include "tilingcalc/core/tiling_places.hpp"

#include <array>
#include <cstdint>

#include "tilingcalc/core/tiling.hpp"

namespace tilingcalc {
namespace {

struct Habit {
  Field field;
  int32_t least, most;
  int32_t multiple = 1;
  int weight = 1;
};

constexpr int32_t kLarge = 1 << 24, kSmall = 4096;
// The habits that rule out the most places come first.
// clang-format off
constexpr auto kHabits = std::to_array<Habit>({
    {Field::baseM, 1, kSmall, 8, 2}, {Field::baseN, 1, kSmall, 8, 2}, {Field::baseK, 1, kSmall, 8, 2},
    {Field::dbL0A, 1, 2}, {Field::dbL0B, 1, 2}, {Field::dbL0C, 1, 2},
    {Field::isBias, 0, 1}, {Field::iterateOrder, 0, 1}, {Field::shareMode, 0, 0},
    {Field::batchM, 0, 1}, {Field::batchN, 0, 1}, {Field::singleBatchM, 0, 1}, {Field::singleBatchN, 0, 1},
    {Field::depthA1, 1, kSmall}, {Field::stepM, 1, kSmall}, {Field::stepKa, 1, kSmall},
    {Field::depthB1, 1, kSmall}, {Field::stepN, 1, kSmall}, {Field::stepKb, 1, kSmall},
    {Field::usedCoreNum, 1, 256}, {Field::M, 1, INT32_MAX}, {Field::N, 1, INT32_MAX}, {Field::Ka, 1, INT32_MAX},
    {Field::singleCoreM, 1, INT32_MAX}, {Field::singleCoreN, 1, INT32_MAX}, {Field::singleCoreK, 1, kLarge}});
// clang-format on

// The count stops once it is above `most`.
int oddities(const Tiling& tiling, int most) {
  int count = tiling.Ka != tiling.Kb ? 1 : 0;
  for (const Habit& habit : kHabits) {
    const int32_t value = tiling[habit.field];
    if (value < habit.least || value > habit.most || value % habit.multiple != 0) count += habit.weight;
    if (count > most) break;
  }
  return count;
}

}  // namespace

std::vector<TilingPlace> tiling_places(std::string_view bytes, int most_oddities) {
  std::vector<TilingPlace> places;
  for (size_t offset = 0; offset + kTilingBytes <= bytes.size(); ++offset) {
    const TilingPlace place{offset, oddities(tiling_from_bytes(bytes.substr(offset)), most_oddities)};
    if (place.oddities > most_oddities) continue;
    if (places.empty() || offset >= places.back().offset + kTilingBytes) {
      places.push_back(place);
    } else if (place.oddities < places.back().oddities) {
      places.back() = place;
    }
  }
  return places;
}

}  // namespace tilingcalc
