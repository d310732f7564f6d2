#include "tilingcalc/input/requests/transposes.hpp"

#include <algorithm>
#include <optional>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/op/nz_shape.hpp"

namespace tilingcalc {
namespace {

struct Matrix {
  TensorDescription* tensor;
  Axis rows, columns;
};

TensorDescription* matrix_at(std::vector<Port>& ports, size_t index) {
  const bool is_matrix = index < ports.size() && !ports[index].empty() && ports[index][0].origin_shape.size() >= 2;
  return is_matrix ? ports[index].data() : nullptr;
}

// The call with true sizes, if its shapes agree under these transposes.
std::optional<OpDescription> fitted(OpDescription call, SidePair<bool> transposed) {
  std::vector<Matrix> matrices;
  for (const Side side : kSides) {
    Matrix& matrix =
        matrices.emplace_back(Matrix{matrix_at(call.inputs, static_cast<size_t>(side)), axis_of(side), Axis::k});
    if (matrix.tensor == nullptr) throw InputError("a matmul's first two inputs are matrices");
    if ((side == Side::b) != transposed[side]) std::swap(matrix.rows, matrix.columns);
  }
  if (TensorDescription* c = matrix_at(call.outputs, 0)) matrices.push_back({c, Axis::m, Axis::n});

  // Padding only adds, so of the tensors that share an axis the smallest is nearest the truth.
  PerAxis<int64_t> sizes{{INT64_MAX, INT64_MAX, INT64_MAX}};
  for (const auto& [tensor, rows, columns] : matrices) {
    sizes[rows] = std::min(sizes[rows], tensor->origin_shape.end()[-2]);
    sizes[columns] = std::min(sizes[columns], tensor->origin_shape.back());
  }
  for (const auto& [tensor, rows, columns] : matrices) {
    Dims& shape = tensor->origin_shape;
    shape.end()[-2] = sizes[rows];
    shape.back() = sizes[columns];
    const bool is_nz = tensor->storage_format == ge::FORMAT_FRACTAL_NZ;
    if (tensor->storage_shape != (is_nz ? nz_storage_shape(shape, tensor->storage_shape.back()) : shape)) return {};
  }
  return call;
}

}  // namespace

std::vector<Key> infer_transposes(OpDescription& call, const Request& flags) {
  std::optional<OpDescription> first;
  SidePair<bool> chosen{}, is_open{};
  for (const int flipped : {0, 1, 2, 3}) {
    const SidePair<bool> transposed{
        {flags.get<bool>(Key::trans_a) != (flipped >= 2), flags.get<bool>(Key::trans_b) != (flipped % 2 == 1)}};
    std::optional<OpDescription> candidate = fitted(call, transposed);
    if (!candidate) continue;
    if (!first) {
      first = std::move(candidate);
      chosen = transposed;
    }
    for (const Side side : kSides) is_open[side] = is_open[side] || transposed[side] != chosen[side];
  }
  if (!first) throw InputError("the shapes are not those of a matmul, with or without transposes");

  call = std::move(*first);
  std::vector<Key> open;
  for (const Side side : kSides) {
    const Key key = kSideKeys[side].transposed;
    if (is_open[side]) open.push_back(key);
    if (!is_open[side] || chosen[side] != flags.get<bool>(key)) {
      call.attributes.push_back({std::string(name_of(key)), chosen[side]});
    }
  }
  return open;
}

}  // namespace tilingcalc
