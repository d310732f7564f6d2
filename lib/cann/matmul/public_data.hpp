// Between a tiler's public data, which its setters or its caller fill in, and the request that is tiled.
#pragma once

#include <array>
#include <initializer_list>

#include "lib/matmul/matmul_tiler_data.h"
#include "tilingcalc/cann/matmul/conversions.hpp"
#include "tilingcalc/cann/matmul/tiler_state.hpp"

namespace tilingcalc {

// Refuses the setter, and returns false.
bool refuse_value(TilerState& state, std::string_view setter, Key key, int32_t value);

// Whether a position, format or type of the API's is one of ours. Otherwise the setter is refused.
template <typename Theirs>
bool is_value_for(TilerState& state, std::string_view setter, Key key, Theirs value) {
  return from_api(value).has_value() || refuse_value(state, setter, key, static_cast<int32_t>(value));
}

// The same for an enumeration that numbers its values as the key does.
template <typename Theirs>
bool is_choice_for(TilerState& state, std::string_view setter, Key key, Theirs value) {
  return static_cast<size_t>(value) < info_of(key).choices().values.size() ||
         refuse_value(state, setter, key, static_cast<int32_t>(value));
}

// Sets all of the sizes or, if one is neither positive nor kNotSet, none. Returns what the setter should.
int32_t set_public_sizes(matmul_tiling::MatmulTilerData& data, TilerState& state, std::string_view setter,
                         std::initializer_list<std::pair<Key, int32_t>> sizes, Weight weight);

// The sizes that a request can lower, with their keys.
std::array<std::pair<Key, int32_t*>, 4> limited_buffers(matmul_tiling::BufferPool& pool);

// Fills in the buffer sizes that a new tiler starts with.
void show_buffers(const TilerState& state, matmul_tiling::MatmulTilerData& data);

// Brings the state's request up to date. A value that means nothing is refused, so that GetTiling fails.
void read_public_data(matmul_tiling::MatmulTilerData& data, TilerState& state);

}  // namespace tilingcalc
