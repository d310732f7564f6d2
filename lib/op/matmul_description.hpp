// Between a matmul as tensors and attributes, and the same matmul as request keys.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tilingcalc/core/request.hpp"
#include "tilingcalc/op/description.hpp"

namespace tilingcalc {

// The built-in operator: inputs x1, x2 and an optional bias; attributes transpose_x1, transpose_x2, enable_hf32.
inline constexpr std::string_view kMatmulType = "Matmul";

// MatMul, MatMulV2, MatMulV3 and their BatchMatMul kin, in any spelling.
bool is_matmul_type(std::string_view type);

struct DescribedMatmul {
  Request request;
  std::vector<std::string> notes;
};

// Reads an operator of any type as a matmul. `defaults` gives what the description leaves out. Throws InputError,
// naming the tensor or attribute, when it is not one.
DescribedMatmul read_matmul(const OpDescription& op, const Request& defaults = {});

// The built-in operator's call for a request that has its defaults.
OpDescription describe_matmul(const Request& request);

// The keys that such a call cannot carry.
Request undescribed_keys(Request request);

}  // namespace tilingcalc
