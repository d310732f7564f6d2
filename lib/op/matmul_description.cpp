#include "tilingcalc/op/matmul_description.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/spellings.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/matmul/problem/problem.hpp"
#include "tilingcalc/op/nz_shape.hpp"

namespace tilingcalc {
namespace {

// Their other spellings are read too.
constexpr std::array<std::pair<std::string_view, Key>, 3> kSwitchAttributes{
    {{"transpose_x1", Key::trans_a}, {"transpose_x2", Key::trans_b}, {"enable_hf32", Key::hf32}}};
// The vendor's operators have these too, and they do not bear on a tiling.
constexpr std::array<std::string_view, 4> kOtherAttributes{"offset_x", "impl_mode", "input_size", "hidden_size"};
// The value of opImplMode that asks for HF32.
constexpr int64_t kHf32ImplMode = 0x40;

std::string bracketed(const Dims& shape) {
  return "[" + join(texts_of(shape, [](int64_t size) { return std::to_string(size); })) + "]";
}

[[noreturn]] void refuse(std::string_view role, const Dims& shape, std::string_view cause) {
  throw InputError(fmt::format("{} has shape {}: {}", role, bracketed(shape), cause));
}

const TensorDescription* tensor_at(const std::vector<Port>& ports, size_t index, std::string_view role) {
  if (index >= ports.size() || ports[index].empty()) return nullptr;
  if (ports[index].size() > 1) throw InputError(fmt::format("{} is a list of tensors, but a matmul takes one", role));
  const Dims& shape = ports[index].front().origin_shape;
  for (const int64_t size : shape) {
    if (size == -1 || size == -2) refuse(role, shape, "it is dynamic, and a tiling needs the actual sizes");
    if (size <= 0 || size > limits::kMaxSize)
      refuse(role, shape, fmt::format("each size is from 1 to {}", limits::kMaxSize));
  }
  return &ports[index].front();
}

Format matrix_format(const TensorDescription& tensor, std::string_view role) {
  const Dims& shape = tensor.origin_shape;
  if (shape.size() < 2) refuse(role, shape, "a matrix has two dimensions, after any batch dimensions");
  if (tensor.storage_format == ge::FORMAT_FRACTAL_NZ) {
    const Dims& stored = tensor.storage_shape;
    if (nz_origin_shape(stored, tensor.dtype) && stored == nz_storage_shape(shape, stored.back())) return Format::nz;
    refuse(role, shape,
           fmt::format("as NZ {} it is stored as {}, not {}", name_of(tensor.dtype),
                       bracketed(nz_storage_shape(shape, c0_of(tensor.dtype))), bracketed(stored)));
  }
  // Frameworks label any plain tensor by its rank.
  constexpr std::array kPlain{ge::FORMAT_ND, ge::FORMAT_NCHW, ge::FORMAT_NHWC, ge::FORMAT_NCL, ge::FORMAT_NCDHW};
  if (std::ranges::count(kPlain, tensor.storage_format) == 0)
    throw InputError(fmt::format("{} must be ND or FRACTAL_NZ", role));
  if (tensor.storage_shape != shape)
    refuse(role, shape, "an ND tensor is stored as that, not as " + bracketed(tensor.storage_shape));
  return Format::nd;
}

// A tensor cannot say VECTOR, COLUMN_MAJOR or ND_ALIGN, so a flag may refine its ND.
void set_matrix_type(Request& request, const Request& defaults, Key dtype, Key format, const TensorDescription& tensor,
                     std::string_view role) {
  const Format stored = matrix_format(tensor, role), asked = defaults.get(format, Format::nd);
  request.set(dtype, tensor.dtype).set(format, stored == Format::nd && asked != Format::nz ? asked : stored);
}

void read_attribute(const Attribute& attribute, bool is_known_type, Request& request) {
  const std::optional<Key> meant = key_meant_by(attribute.name);
  std::vector<std::string> names;
  for (const auto& [name, key] : kSwitchAttributes) {
    if (meant == key) return void(request.set(key, to_value(attribute.value).as_bool()));
    names.emplace_back(name);
  }
  if (same_name(attribute.name, "opImplMode")) {
    if (to_value(attribute.value).as_integer() == kHf32ImplMode) request.set(Key::hf32, true);
  } else if (is_known_type && !is_among(attribute.name, kOtherAttributes) && attribute.name.find_first_of("#_") != 0) {
    throw InputError(unknown_name("attribute", attribute.name, names));
  }
}

// Sets the batch keys, and returns C's batch dimensions.
Dims broadcast(const SidePair<Dims>& shapes, DescribedMatmul& matmul) {
  Dims batch(std::max(shapes[Side::a].size(), shapes[Side::b].size()) - 2, 1);
  SidePair<int64_t> counts{{1, 1}};
  for (const Side side : kSides) {
    auto out = batch.rbegin();
    for (auto size = shapes[side].rbegin() + 2; size != shapes[side].rend(); ++size, ++out) {
      if (*size != *out && *size != 1 && *out != 1) {
        refuse("x2", shapes[Side::b],
               "its batch dimensions do not broadcast with those of x1, " + bracketed(shapes[Side::a]));
      }
      *out = std::max(*out, *size);
      counts[side] = product(counts[side], *size);
    }
  }
  int64_t total = 1;
  for (const int64_t size : batch) total = product(total, size);
  if (total > limits::kMaxSize) throw InputError(fmt::format("a batch has at most {} matrices", limits::kMaxSize));
  if (total > std::max(counts[Side::a], counts[Side::b])) {
    counts = {{total, total}};
    matmul.notes.push_back(fmt::format("both inputs are broadcast, so each is counted as {} matrices", total));
  }
  for (const Side side : kSides) {
    if (!batch.empty()) matmul.request.set(kSideKeys[side].batch, counts[side]);
  }
  return batch;
}

void read_bias(const OpDescription& op, Request& request) {
  if (const TensorDescription* bias = tensor_at(op.inputs, 2, "bias")) {
    const Dims& shape = bias->origin_shape;
    if (shape.empty() || shape.back() != request.get(Key::n) ||
        std::count(shape.begin(), shape.end() - 1, 1) + 1 != std::ssize(shape)) {
      refuse("bias", shape, fmt::format("a matmul's third input is one row of N = {} elements", request.get(Key::n)));
    }
    request.set(Key::bias, true).set(Key::dtype_bias, bias->dtype);
  }
  for (size_t index = 3; index < op.inputs.size(); ++index) {
    if (!op.inputs[index].empty())
      throw InputError(fmt::format("input {} is given, but a matmul takes x1, x2 and a bias", index + 1));
  }
}

TensorDescription matrix(const char* name, const Request& request, Key dtype, Key format, int64_t batch, int64_t rows,
                         int64_t columns) {
  const ge::Format stored = request.get<Format>(format) == Format::nz ? ge::FORMAT_FRACTAL_NZ : ge::FORMAT_ND;
  return reshaped({.name = name, .dtype = request.get<Dtype>(dtype), .storage_format = stored},
                  batch > 1 ? Dims{batch, rows, columns} : Dims{rows, columns});
}

}  // namespace

bool is_matmul_type(std::string_view type) {
  return is_among(type, {"MatMul", "MatMulV2", "MatMulV3", "BatchMatMul", "BatchMatMulV2", "BatchMatMulV3"});
}

DescribedMatmul read_matmul(const OpDescription& op, const Request& defaults) {
  DescribedMatmul matmul;
  Request& request = matmul.request;
  for (const Attribute& attribute : op.attributes) {
    at_place("attr " + printable(attribute.name), [&] { read_attribute(attribute, is_matmul_type(op.type), request); });
  }
  if (op.deterministic) request.set(Key::deterministic, true);

  SidePair<Dims> shapes;
  SidePair<int64_t> k{};
  for (const Side side : kSides) {
    const SideKeys& keys = kSideKeys[side];
    const char* role = side == Side::a ? "x1" : "x2";
    const TensorDescription* tensor = tensor_at(op.inputs, static_cast<size_t>(side), role);
    if (tensor == nullptr) throw InputError(fmt::format("{} is missing: a matmul has two inputs", role));
    set_matrix_type(request, defaults, keys.dtype, keys.format, *tensor, role);
    shapes[side] = tensor->origin_shape;
    const bool k_last = (side == Side::b) == request.get(keys.transposed, defaults.get<bool>(keys.transposed));
    k[side] = shapes[side].end()[k_last ? -1 : -2];
    request.set(kAxisKeys[axis_of(side)].size, shapes[side].end()[k_last ? -2 : -1]);
  }
  if (k[Side::a] != k[Side::b]) {
    throw InputError(fmt::format(
        "K does not match: x1 {} gives {} and x2 {} gives {}; check the shapes, transpose_x1 and transpose_x2",
        bracketed(shapes[Side::a]), k[Side::a], bracketed(shapes[Side::b]), k[Side::b]));
  }
  request.set(Key::k, k[Side::a]);

  Dims c_shape = broadcast(shapes, matmul);
  c_shape.insert(c_shape.end(), {request.get(Key::m), request.get(Key::n)});
  if (const TensorDescription* c = tensor_at(op.outputs, 0, "y")) {
    set_matrix_type(request, defaults, Key::dtype_c, Key::format_c, *c, "y");
    const bool is_padded = request.get<Format>(Key::format_c) == Format::nz &&
                           c->storage_shape == nz_storage_shape(c_shape, c->storage_shape.back());
    if (c->origin_shape != c_shape && !is_padded) refuse("y", c->origin_shape, "the inputs give " + bracketed(c_shape));
  }
  read_bias(op, request);
  request.fill_from(defaults);
  return matmul;
}

OpDescription describe_matmul(const Request& request) {
  OpDescription op{.type = std::string(kMatmulType), .deterministic = request.get<bool>(Key::deterministic)};
  op.inputs.resize(3);
  for (const Side side : kSides) {
    const SideKeys& keys = kSideKeys[side];
    int64_t rows = request.get(kAxisKeys[axis_of(side)].size), columns = request.get(Key::k);
    if ((side == Side::b) != request.get<bool>(keys.transposed)) std::swap(rows, columns);
    op.inputs[static_cast<size_t>(side)].push_back(matrix(side == Side::a ? "x1" : "x2", request, keys.dtype,
                                                          keys.format, request.get(keys.batch), rows, columns));
  }
  if (request.get<bool>(Key::bias))
    op.inputs[2].push_back(plain_tensor("bias", request.get<Dtype>(Key::dtype_bias), {request.get(Key::n)}));
  op.outputs.emplace_back().push_back(matrix("y", request, Key::dtype_c, Key::format_c,
                                             std::max(request.get(Key::batch_a), request.get(Key::batch_b)),
                                             request.get(Key::m), request.get(Key::n)));
  op.attributes.reserve(3);
  for (const auto& [name, key] : kSwitchAttributes)
    op.attributes.push_back({std::string(name), request.get<bool>(key)});
  return op;
}

Request undescribed_keys(Request request) {
  for (const Key key : {Key::soc, Key::platform, Key::compiled_json, Key::m, Key::n, Key::k, Key::batch_a, Key::batch_b,
                        Key::dtype_a, Key::dtype_b, Key::dtype_c, Key::dtype_bias, Key::trans_a, Key::trans_b,
                        Key::bias, Key::hf32, Key::deterministic}) {
    request.unset(key);
  }
  for (const Key key : {Key::format_a, Key::format_b, Key::format_c}) {
    if (request.get<Format>(key) <= Format::nz) request.unset(key);
  }
  return request;
}

}  // namespace tilingcalc
