// Between a tiler's public data, which its setters or its caller fill in, and the request that is tiled.
#pragma once

#include <array>
#include <string>
#include <utility>

#include "lib/matmul/matmul_tiler_data.h"
#include "tilingcalc/cann/tiling_scope.hpp"

namespace tilingcalc {

// Says that a number is outside the API's enumeration for the key.
std::string no_value_for(Key key, int32_t value);

void set_public_size(matmul_tiling::MatmulTilerData& data, Key key, int32_t size);
// The key is layout_a, layout_b or layout_c.
std::array<int32_t*, 5> layout_members(matmul_tiling::MatmulTilerData& data, Key key);

// The sizes that a request can lower, with their keys.
std::array<std::pair<Key, int32_t*>, 4> limited_buffers(matmul_tiling::BufferPool& pool);

// Fills in the buffer sizes that a new tiler starts with: the request's, or else the chip's.
void show_buffers(const Request& request, const Profile& chip, matmul_tiling::MatmulTilerData& data);

// Adds the data to the call's request. `chip` may be null. Throws InputError for a value that cannot be honoured.
void read_public_data(matmul_tiling::MatmulTilerData& data, const Profile* chip, TilingCall& call);

}  // namespace tilingcalc
