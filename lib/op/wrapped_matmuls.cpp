#include "tilingcalc/op/wrapped_matmuls.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/op/nz_shape.hpp"

namespace tilingcalc {
namespace {

using Tensor = std::optional<TensorDescription>;

Tensor first_of(const std::vector<Port>& ports, size_t index) {
  return index < ports.size() && !ports[index].empty() ? Tensor(ports[index].front()) : std::nullopt;
}

const Port& required(const std::vector<Port>& ports, size_t index, std::string_view role, size_t least_rank = 0) {
  if (index >= ports.size() || ports[index].empty()) throw InputError(fmt::format("{} is missing", role));
  for (const TensorDescription& tensor : ports[index]) {
    if (tensor.origin_shape.size() < least_rank)
      throw InputError(fmt::format("{} has fewer than {} dimensions", role, least_rank));
  }
  return ports[index];
}

std::optional<Value> attribute_of(const OpDescription& call, std::string_view name) {
  const auto found =
      std::ranges::find_if(call.attributes, [&](const Attribute& next) { return same_name(next.name, name); });
  return found != call.attributes.end() ? std::optional(to_value(found->value)) : std::nullopt;
}

struct Scaling {
  Tensor scale, bias, token_scale;
};

// The cube's own output stage takes what the chip's Matmul API has a type for. The rest is the vector cores' work.
void choose_dequant(const Scaling& scaling, const Profile& chip, OpDescription& call, DescribedMatmul& matmul) {
  const Dtype input = call.inputs[0].front().dtype;
  Dtype& output = call.outputs[0].front().dtype;
  const TensorDescription& scale = *scaling.scale;
  const bool is_one = std::ranges::all_of(scale.origin_shape, [](int64_t size) { return size == 1; });
  const bool has_float_bias =
      scaling.bias && !is_integer(scaling.bias->dtype) && (is_integer(input) || bits_of(scale.dtype) != 64);
  const bool cube_gives_output = std::ranges::any_of(
      chip.matmul.types, [&](const TypeRow& row) { return row.a.contains(input) && row.c.contains(output); });
  const bool cube_takes_scale = bits_of(scale.dtype) == 64 || (is_one && chip.matmul.fixpipe_reaches_ub);
  if (scale.dtype == Dtype::float8_e8m0) {
    matmul.request.set(Key::mx, true);
  } else if (output == Dtype::int32) {
    return;
  } else if (cube_gives_output && cube_takes_scale && !scaling.token_scale && !has_float_bias) {
    matmul.request.set(Key::dequant, is_one ? Dequant::scalar : Dequant::tensor);
  } else if (chip.split_cores) {
    matmul.request.set(Key::dequant, Dequant::vector).set(Key::per_token, scaling.token_scale.has_value());
    if (!is_integer(input) && scale.origin_shape.size() > 1 && !matmul.request.has(Key::groups))
      matmul.notes.emplace_back(
          "scales for each block are estimated as one for each column and row, which takes less vector work");
  } else {
    output = Dtype::int32;
    if (has_float_bias) call.inputs[2].clear();
    matmul.notes.emplace_back(
        "the int32 product is scaled on the vector unit, which the estimate leaves out on this chip");
  }
}

// A profiler drops the optional inputs that are absent, so those that remain are told apart by type and length.
Scaling optional_inputs(const OpDescription& call) {
  constexpr size_t kScale = 2, kOffset = 3, kBias = 4, kTokenScale = 5;
  Scaling scaling{required(call.inputs, kScale, "the scale, which is the third input,").front()};
  const auto optional = std::span(call.inputs).subspan(kOffset);
  if (call.inputs.size() > kTokenScale || std::ranges::any_of(optional, &Port::empty))
    return {scaling.scale, first_of(call.inputs, kBias), first_of(call.inputs, kTokenScale)};
  const TensorDescription& y = call.outputs[0].front();
  bool may_be_offset = y.dtype == Dtype::int8;
  for (const Port& port : optional) {
    const TensorDescription& next = port.front();
    const bool is_float32 = next.dtype == Dtype::float32, is_last = &port == &optional.back();
    const bool has_row_length = next.origin_shape.size() > 1
                                    ? next.origin_shape.front() > 1 || next.origin_shape.back() != y.origin_shape.back()
                                    : next.origin_shape == Dims{y.origin_shape.end()[-2]};
    if (same_name(next.name, "offset") || (is_float32 && next.name.empty() && std::exchange(may_be_offset, false)))
      continue;
    const bool is_per_token =
        next.dtype == Dtype::float8_e8m0 || (is_float32 && is_last && (scaling.bias || has_row_length));
    (is_per_token && !same_name(next.name, "bias") ? scaling.token_scale : scaling.bias) = next;
  }
  return scaling;
}

void unwrap_quantised(OpDescription& call, const Profile& chip, DescribedMatmul& matmul) {
  required(call.inputs, 0, "x1");
  required(call.outputs, 0, "the output", 2);
  const Scaling scaling = optional_inputs(call);
  call.inputs.resize(3);
  call.inputs[2] = scaling.bias ? Port{*scaling.bias} : Port();
  choose_dequant(scaling, chip, call, matmul);
}

// PyTorch keeps eight int4 in an int32, along the weight's last axis.
TensorDescription unpacked(TensorDescription weight) {
  if (weight.dtype != Dtype::int32) return weight;
  Dims shape = weight.origin_shape;
  shape.back() = std::min(product(shape.back(), 8), limits::kMaxSize);
  weight.dtype = Dtype::int4;
  return reshaped(std::move(weight), std::move(shape));
}

// A weight has one scale, a scale for each column, or one for each column and each group of K.
void set_antiquant_group(const TensorDescription& scale, int64_t weights, int64_t n, int64_t k, Request& request) {
  constexpr int64_t kGroupUnit = 32;
  int64_t scales = 1;
  for (const int64_t size : scale.origin_shape) scales = product(scales, std::max<int64_t>(1, size));
  const int64_t groups = scales / weights / std::max<int64_t>(1, n);
  if (groups > 1 && k > 0 && k <= limits::kMaxSize)
    request.set(Key::antiquant_group, std::min(round_up(ceil_div(k, groups), kGroupUnit), k));
}

// A profiler drops the optional inputs that are absent. The first of those that remain is the offset if it looks like
// the scale. An int8 output has a scale of 64 bits, and perhaps an offset of its own, before the bias.
Tensor weight_only_bias(const OpDescription& call) {
  constexpr size_t kScale = 2, kOffset = 3, kBias = 6;
  const auto optional = std::span(call.inputs).subspan(kOffset);
  if (call.inputs.size() > kBias || optional.empty() || std::ranges::any_of(optional, &Port::empty))
    return first_of(call.inputs, kBias);
  const TensorDescription &scale = call.inputs[kScale].front(), &last = optional.back().front();
  if (!last.name.empty()) return same_name(last.name, "bias") ? Tensor(last) : std::nullopt;
  const bool is_offset = optional.size() == 1 && last.dtype == scale.dtype && last.origin_shape == scale.origin_shape;
  const bool scales_output = bits_of(last.dtype) == 64 || (last.dtype == Dtype::float32 && optional.size() > 1 &&
                                                           bits_of(optional.end()[-2].front().dtype) == 64);
  return is_offset || scales_output ? std::nullopt : Tensor(last);
}

void unwrap_weight_only(OpDescription& call, DescribedMatmul& matmul) {
  const TensorDescription x = required(call.inputs, 0, "x", 2).front();
  const TensorDescription weight = unpacked(required(call.inputs, 1, "weight", 2).front());
  const TensorDescription scale = required(call.inputs, 2, "antiquant_scale, which is the third input,").front();
  if (bits_of(scale.dtype) == 64) throw UntiledKind("a weight-only matmul with 64-bit scales");
  const int64_t k = x.origin_shape.end()[attribute_of(call, "transpose_x").value_or(false).as_bool() ? -2 : -1];
  const Dims& shape = weight.origin_shape;
  const Tensor y = first_of(call.outputs, 0), bias = weight_only_bias(call);
  const int64_t n = y && !y->origin_shape.empty() ? y->origin_shape.back() : shape.end()[shape.back() == k ? -2 : -1];
  const int64_t group = attribute_of(call, "antiquant_group_size").value_or(0).as_integer(0, limits::kMaxSize);
  if (group != 0) {
    matmul.request.set(Key::antiquant_group, group);
  } else {
    set_antiquant_group(scale, 1, n, k, matmul.request);
  }
  call.inputs = {{x}, {weight}, bias ? Port{*bias} : Port()};
}

void flatten_into(const Value& value, std::vector<int64_t>& numbers) {
  if (!value.is_list()) return numbers.push_back(value.as_integer(INT32_MIN, limits::kMaxSize));
  for (const Value& item : value.items()) flatten_into(item, numbers);
}

// The three forms of group_list: cumulative ends, counts, and pairs of a group and its count.
std::vector<int32_t> rows_in_group_list(const Value& values, int64_t form, int64_t groups) try {
  std::vector<int64_t> list;
  flatten_into(values, list);
  if (form < 0 || form > 2) throw InputError(fmt::format("group_list_type is 0, 1 or 2, not {}", form));
  if (form == 2 ? list.size() % 2 != 0 || std::ssize(list) > 2 * groups : std::ssize(list) != groups)
    throw InputError(fmt::format("it has {} numbers, which does not fit {} weights and group_list_type {}", list.size(),
                                 groups, form));
  std::vector<int32_t> rows(groups);
  for (size_t i = 0; i < list.size(); i += form == 2 ? 2 : 1) {
    const int64_t group = form == 2 ? list[i] : static_cast<int64_t>(i);
    const int64_t count = form == 2 ? list[i + 1] : list[i] - (form == 0 && i > 0 ? list[i - 1] : 0);
    if (form == 2 && count == 0) break;
    if (count < 0)
      throw InputError(fmt::format("group {} would have {} rows{}", group, count,
                                   form == 0 ? "; for counts, give group_list_type 1" : ""));
    if (group < 0 || group >= groups || rows[group] != 0)
      throw InputError(fmt::format("group {} is repeated, or is none of the {}", group, groups));
    rows[group] = static_cast<int32_t>(count);
  }
  return rows;
} catch (const InputError& error) {
  throw InputError("group_list", error.what());
}

struct GroupedInputs {
  size_t bias, scale, weight_scale, group_list, token_scale;
};

void unwrap_grouped(OpDescription& call, const GroupedInputs& at, const Profile& chip, DescribedMatmul& matmul) {
  const Port xs = required(call.inputs, 0, "x", 2);
  Port weights = required(call.inputs, 1, "weight", 2);
  std::ranges::transform(weights, weights.begin(), unpacked);
  const Dims &x = xs.front().origin_shape, &weight = weights.front().origin_shape;
  const Tensor y = first_of(call.outputs, 0), list = first_of(call.inputs, at.group_list);
  if (attribute_of(call, "group_type") == Value(2) || (y && y->origin_shape.size() == 3 && x.size() == 2))
    throw UntiledKind("a grouped matmul that is split along K (group_type 2)");
  if (xs.front().dtype == Dtype::int8 && weights.front().dtype == Dtype::int4) throw UntiledKind("W4A8");
  if (std::ranges::count(weights, weight, &TensorDescription::origin_shape) != std::ssize(weights))
    throw UntiledKind("a grouped matmul whose weights differ in shape");
  const int64_t groups = weight.size() == 3 && weights.size() == 1 ? weight.front() : std::ssize(weights);
  if (groups < 1 || groups > limits::kGroups)
    throw InputError(fmt::format("weight has {} groups, but the limit is 1 to {}", groups, limits::kGroups));
  matmul.request.set(Key::groups, groups);

  std::vector<int32_t> rows;
  int64_t m = 0;
  for (const TensorDescription& part : xs) {
    if (part.origin_shape.size() != 2 || part.origin_shape.back() != x.back() || part.origin_shape.front() < 0 ||
        part.origin_shape.front() > limits::kMaxSize)
      throw InputError("each tensor of x is [rows, K], with actual sizes and one K");
    m += rows.emplace_back(part.origin_shape.front());
  }
  if (xs.size() == 1 && list && !list->const_value.is_null())
    rows =
        rows_in_group_list(list->const_value, attribute_of(call, "group_list_type").value_or(0).as_integer(), groups);
  if (rows.size() > 1 || groups == 1) matmul.request.set_counts(Key::group_rows, rows);

  Scaling scaling{first_of(call.inputs, at.scale), first_of(call.inputs, at.bias),
                  first_of(call.inputs, at.token_scale)};
  if (is_weight_only(xs.front().dtype, weights.front().dtype)) {
    // Where a profiler has dropped the absent inputs, the weight's scale is taken to be the third.
    const bool keeps_places = std::ranges::any_of(call.inputs, &Port::empty);
    scaling = {.bias = keeps_places ? scaling.bias : std::nullopt};
    const int64_t n = y && !y->origin_shape.empty() ? y->origin_shape.back() : weight.back();
    if (const Tensor scale = first_of(call.inputs, keeps_places ? at.weight_scale : 2))
      set_antiquant_group(*scale, weights.size() == 1 ? groups : 1, n, x.back(), matmul.request);
  }
  call.inputs = {
      {reshaped(xs.front(), {m, x.back()})}, {reshaped(weights.front(), {weight.end() - 2, weight.end()})}, {}};
  if (scaling.bias && !scaling.bias->origin_shape.empty())
    call.inputs[2] = {reshaped(*scaling.bias, {scaling.bias->origin_shape.back()})};
  call.outputs.clear();
  if (y && !y->origin_shape.empty()) call.outputs = {{reshaped(*y, {m, y->origin_shape.back()})}};
  if (!scaling.scale) return;
  required(call.outputs, 0, "the output");
  choose_dequant(scaling, chip, call, matmul);
}

// TransposeBatchMatMul may store A and C with the batch in the middle, as [M,B,K] and [M,B,N]. A profile has no
// attributes, so there the weight's batch shows which.
void unwrap_permuted(OpDescription& call, DescribedMatmul& matmul) {
  const int64_t batch = required(call.inputs, 1, "x2", 3).front().origin_shape.front();
  const auto put_batch_first = [&](std::vector<Port>& ports, std::string_view permutation) {
    const Tensor tensor = first_of(ports, 0);
    if (!tensor || tensor->origin_shape.size() != 3) return;
    const Dims& shape = tensor->origin_shape;
    const std::vector<Value> order = attribute_of(call, permutation).value_or(Value()).items();
    if (order.empty() ? shape[1] != batch : order.front() == Value(0)) return;
    ports[0] = {reshaped(*tensor, {shape[1], shape[0], shape[2]})};
    if (matmul.notes.empty())
      matmul.notes.emplace_back("the batch is stored inside the rows; it is tiled as if it came first");
  };
  put_batch_first(call.inputs, "perm_x1");
  put_batch_first(call.outputs, "perm_y");
  if (attribute_of(call, "perm_x2") == Value::list_of(std::array{0, 2, 1}))
    call.attributes.push_back({"transpose_x2", true});
}

// "GroupedMatmul" and its later versions, such as "GroupedMatmulV4".
bool is_version_of(std::string_view type, std::string_view name) {
  const std::string folded = fold(type), stem = fold(name);
  return folded == stem || (folded.size() == stem.size() + 2 && folded.starts_with(stem + "v"));
}

bool is_quantised(std::string_view type) { return same_name(type, "QuantBatchMatmulV3"); }
bool is_permuted(std::string_view type) { return same_name(type, "TransposeBatchMatMul"); }
bool is_weight_only_type(std::string_view type) { return is_version_of(type, "WeightQuantBatchMatmul"); }
bool is_swiglu(std::string_view type) { return same_name(type, "GroupedMatmulSwigluQuant"); }

}  // namespace

bool is_wrapped_matmul(std::string_view type) {
  return same_name(type, "GEMM") || is_quantised(type) || is_version_of(type, "GroupedMatmul") || is_swiglu(type) ||
         is_weight_only_type(type) || is_permuted(type);
}

DescribedMatmul unwrap_matmul(OpDescription& call, const Profile& chip) {
  constexpr size_t kAbsent = SIZE_MAX;
  DescribedMatmul matmul;
  if (is_weight_only_type(call.type)) {
    unwrap_weight_only(call, matmul);
  } else if (is_quantised(call.type)) {
    unwrap_quantised(call, chip, matmul);
  } else if (is_version_of(call.type, "GroupedMatmul")) {
    unwrap_grouped(call, {.bias = 2, .scale = 3, .weight_scale = 5, .group_list = 7, .token_scale = 8}, chip, matmul);
  } else if (is_swiglu(call.type)) {
    // The activation halves the product's width.
    required(call.outputs, 0, "the output", 2);
    TensorDescription& y = call.outputs[0].front();
    y = reshaped(y, {y.origin_shape.front(), 2 * std::min(y.origin_shape.back(), limits::kMaxSize)});
    unwrap_grouped(call, {.bias = kAbsent, .scale = 2, .weight_scale = kAbsent, .group_list = 4, .token_scale = 3},
                   chip, matmul);
    matmul.notes.emplace_back(
        "GroupedMatmulSwigluQuant is tiled as its grouped matmul; the estimate leaves out the activation");
  } else if (is_permuted(call.type)) {
    unwrap_permuted(call, matmul);
  } else if (same_name(call.type, "GEMM") && call.inputs.size() > 2) {
    call.inputs.resize(2);
    matmul.notes.emplace_back("GEMM is tiled as A x B; alpha, beta and the matrix that it adds are left out");
  }
  return matmul;
}

}  // namespace tilingcalc
