#include "tilingcalc/op/nz_shape.hpp"

#include <algorithm>

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

Dims nz_storage_shape(const Dims& origin, int64_t c0) {
  Dims storage(origin.begin(), origin.end() - 2);
  storage.insert(storage.end(), {ceil_div(origin.back(), c0), ceil_div(origin.end()[-2], kFractal), kFractal, c0});
  return storage;
}

TensorDescription reshaped(TensorDescription tensor, Dims shape) {
  const bool is_nz = tensor.storage_format == ge::FORMAT_FRACTAL_NZ && shape.size() >= 2 && std::ranges::min(shape) > 0;
  tensor.storage_shape = is_nz ? nz_storage_shape(shape, c0_of(tensor.dtype)) : shape;
  tensor.origin_shape = std::move(shape);
  return tensor;
}

std::optional<Dims> nz_origin_shape(const Dims& storage, Dtype dtype) {
  if (storage.size() < 4 || storage.end()[-2] != kFractal || std::ranges::min(storage) <= 0) return std::nullopt;
  // The cube writes 4-byte results 16 wide.
  if (storage.back() != c0_of(dtype) && storage.back() != std::max(kFractal, c0_of(dtype))) return std::nullopt;
  Dims origin(storage.begin(), storage.end() - 4);
  origin.insert(origin.end(), {product(storage.end()[-3], kFractal), product(storage.end()[-4], storage.back())});
  return origin;
}

}  // namespace tilingcalc
