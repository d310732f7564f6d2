// Turns an operator's call into a Case, whichever file described it.
#pragma once

#include <string_view>

#include "tilingcalc/input/read_cases.hpp"
#include "tilingcalc/op/description.hpp"
#include "tilingcalc/op/matmul_description.hpp"

namespace tilingcalc {

// MatMul and its kin, and the operators that wrap one.
bool is_known_matmul(std::string_view type);
bool is_named_like_matmul(std::string_view type);

bool is_wanted(std::string_view type, const Reading& reading);

// Makes a plain call of one that wraps a matmul, and gives the row the keys for the rest. Throws InputError.
void unwrap_call(Case& row, OpDescription& call, const Reading& reading);
// Fills in the row's request or, for a user's operator, its call. A call that is no matmul becomes the row's error.
void set_call(Case& row, OpDescription call, const Reading& reading);

// The matmul of a description, with only the keys that the description settles. Throws InputError.
DescribedMatmul read_own_keys(const OpDescription& call, const Request& flags);

}  // namespace tilingcalc
