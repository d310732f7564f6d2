// The built-in Matmul's TilingKey: bit fields that name the kernel variant, which is all that a kernel must know when
// it is compiled. The commonest variant is 0, and every key is below 2^53, so that any JSON reader keeps it exact.
// docs/output.md lists the fields.
#pragma once

#include <cstdint>
#include <string>

#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

// The problem must keep the request rules.
uint64_t tiling_key_for(const Problem& problem, const Tiling& tiling);

// "MDL + cube + B transposed + ...": the template and the mode, then each field that is not 0.
std::string describe_tiling_key(uint64_t key);

// Gives the types of A and B, and the other request keys that the fields show not to be at their defaults.
Request request_in_tiling_key(uint64_t key);

}  // namespace tilingcalc
