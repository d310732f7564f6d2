// Finding TCubeTilings in bytes that have no field names, by the values that those fields usually hold.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace tilingcalc {

struct TilingPlace {
  size_t offset = 0;
  // In how many ways the bytes there are unlike a tiling. A struct that is read one word off has about ten oddities,
  // and a badly edited one two or three.
  int oddities = 0;
};

// Where places overlap, the one with the fewest oddities is kept.
std::vector<TilingPlace> tiling_places(std::string_view bytes, int most_oddities);

}  // namespace tilingcalc
