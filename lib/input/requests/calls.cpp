#include "tilingcalc/input/requests/calls.hpp"

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/op/matmul_description.hpp"

namespace tilingcalc {
namespace {

bool is_gemm(std::string_view type) { return same_name(type, "GEMM"); }
bool is_quantised(std::string_view type) { return same_name(type, "QuantBatchMatmulV3"); }

// Its inputs are x1, x2, scale, offset, bias and a scale per token. The cube's own output stage applies a 64-bit
// scale; any other is applied by the vector unit, to an int32 product.
void keep_cube_part(OpDescription& call, RequestRow& row) {
  constexpr size_t kScale = 2, kBias = 4, kTokenScale = 5;
  call.inputs.resize(kTokenScale + 1);
  if (call.inputs[kScale].empty()) throw InputError("the scale, which is the third input, is missing");
  if (call.outputs.empty() || call.outputs[0].empty()) throw InputError("the output is missing");
  const TensorDescription& scale = call.inputs[kScale].front();
  Dtype& output = call.outputs[0].front().dtype;
  if (bits_of(scale.dtype) == 64 && call.inputs[kTokenScale].empty() && output != Dtype::int32) {
    const bool is_one = std::ranges::all_of(scale.origin_shape, [](int64_t size) { return size == 1; });
    row.request.set(Key::dequant, is_one ? Dequant::scalar : Dequant::tensor);
  } else if (std::exchange(output, Dtype::int32) != Dtype::int32) {
    row.notes.emplace_back(
        "QuantBatchMatmulV3 scales its int32 product on the vector unit, which the estimate leaves out");
  }
  const Port& bias = call.inputs[kBias];
  call.inputs[2] = !bias.empty() && bias.front().dtype == Dtype::int32 ? bias : Port();
  call.inputs.resize(3);
}

void set_matmul(RequestRow& row, OpDescription call, const Request& flags) {
  if (is_quantised(call.type)) keep_cube_part(call, row);
  if (is_gemm(call.type) && call.inputs.size() > 2) {
    call.inputs.resize(2);
    row.notes.emplace_back("GEMM is tiled as A x B; alpha, beta and the matrix that it adds are left out");
  }
  DescribedMatmul matmul = read_own_keys(call, flags);
  row.request.fill_from(matmul.request);
  std::ranges::move(matmul.notes, std::back_inserter(row.notes));
}

}  // namespace

DescribedMatmul read_own_keys(const OpDescription& call, const Request& flags) {
  // These flags say how to read the shapes. They stay out of the request, as the caller adds every flag itself.
  constexpr std::array kReadingKeys{Key::trans_a, Key::trans_b, Key::format_a, Key::format_b, Key::format_c};
  Request defaults;
  for (const Key key : kReadingKeys) {
    if (flags.has(key)) defaults.set(key, flags.get(key));
  }
  DescribedMatmul matmul = read_matmul(call, defaults);
  for (const Key key : kReadingKeys) {
    if (flags.has(key) && flags.get(key) == matmul.request.get(key)) matmul.request.unset(key);
  }
  return matmul;
}

bool is_known_matmul(std::string_view type) { return is_matmul_type(type) || is_gemm(type) || is_quantised(type); }

bool is_named_like_matmul(std::string_view type) {
  const std::string name = fold(type);
  return name.find("matmul") != std::string::npos || name.find("gemm") != std::string::npos;
}

bool is_wanted(std::string_view type, const RequestReading& reading) {
  return reading.wanted != Wanted::known_matmuls || is_known_matmul(type);
}

void set_call(RequestRow& row, OpDescription call, const RequestReading& reading) {
  try {
    if (reading.wanted == Wanted::user_operator) {
      row.call = std::make_shared<const OpDescription>(std::move(call));
    } else {
      set_matmul(row, std::move(call), reading.flags);
    }
  } catch (const InputError& error) {
    row.error = error.what();
  }
}

}  // namespace tilingcalc
