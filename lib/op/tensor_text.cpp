#include "tilingcalc/op/tensor_text.hpp"

#include <algorithm>
#include <cctype>

#include "graph/utils/type_utils.h"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/json.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/matmul/problem/problem.hpp"
#include "tilingcalc/op/nz_shape.hpp"

namespace tilingcalc {
namespace {

Dims parse_shape(std::string_view text, const SizeNamed& size_named) {
  if (text.size() >= 2 && (text.front() == '[' || text.front() == '(')) text = text.substr(1, text.size() - 2);
  if (trim(text).empty() || same_name(text, "scalar")) return {};
  std::string sizes(text);
  std::ranges::replace_if(
      sizes, [](char c) { return c == 'X' || c == ',' || c == '*'; }, 'x');
  Dims dims;
  for (const std::string_view item : split(sizes, 'x')) {
    const std::string_view size = trim(item);
    const bool is_word = size_named && !size.empty() && std::isalpha(static_cast<unsigned char>(size.front())) != 0;
    dims.push_back(is_word ? size_named(size) : parse_integer(size, 0, INT64_MAX));
  }
  if (dims.size() > limits::kRank) throw InputError("more than " + std::to_string(limits::kRank) + " dimensions");
  return dims;
}

// An NZ tensor may be given by its matrix, or as it is stored.
void set_format(TensorDescription& tensor, ge::Format format) {
  tensor.storage_format = format;
  if (format != ge::FORMAT_FRACTAL_NZ) {
    tensor.origin_format = format;
  } else if (const std::optional<Dims> origin = nz_origin_shape(tensor.storage_shape, tensor.dtype)) {
    tensor.origin_shape = *origin;
  } else if (tensor.origin_shape.size() >= 2 && std::ranges::min(tensor.origin_shape) > 0) {
    tensor.storage_shape = nz_storage_shape(tensor.origin_shape, c0_of(tensor.dtype));
  } else {
    throw InputError("an NZ tensor has two or more positive dimensions");
  }
}

Value parse_value(std::string_view text) {
  if (trim(text).starts_with('[')) return parse_json(text, "the value");
  if (same_name(text, "true") || same_name(text, "false")) return parse_switch(text);
  try {
    Value items = parse_json("[" + std::string(text) + "]", "the value");
    const std::vector<Value>& list = items.items();
    if (list.size() > 1) return items;
    if (list.size() == 1 && !list.front().is_null() && !list.front().is_object()) return list.front();
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): what is not JSON is text
  }
  return text;
}

std::string shape_text(const Dims& dims) {
  std::string text;
  for (const int64_t dim : dims) text += (text.empty() ? "" : "x") + std::to_string(dim);
  return dims.empty() ? "scalar" : text;
}

}  // namespace

Port parse_port(std::string_view text, const SizeNamed& size_named) {
  std::string name;
  if (const size_t equals = text.find('='); equals < text.find(':')) {
    name = trim(text.substr(0, equals));
    text.remove_prefix(equals + 1);
  }
  if (same_name(text, "none") || same_name(text, "null")) return {};

  const size_t equals = text.find('=');
  const std::vector<std::string_view> parts = split(text.substr(0, equals), ':');
  if (parts.size() < 2 || parts.size() > 3) {
    throw InputError(in_quotes(text) + " is not DTYPE:SHAPE[:FORMAT], such as float16:8x2048");
  }
  TensorDescription tensor = plain_tensor(name, parse_dtype(parts[0]), parse_shape(trim(parts[1]), size_named));
  if (parts.size() == 3) set_format(tensor, parse_tensor_format(parts[2]));
  if (equals != std::string_view::npos) tensor.const_value = parse_value(text.substr(equals + 1));
  return {tensor};
}

std::string tensor_text(const TensorDescription& tensor) {
  std::string text = std::string(name_of(tensor.dtype)) + ":" + shape_text(tensor.origin_shape);
  if (tensor.storage_format != ge::FORMAT_ND) text += ":" + ge::TypeUtils::FormatToSerialString(tensor.storage_format);
  return tensor.const_value.is_null() ? text : text + "=" + to_json(tensor.const_value);
}

Attribute parse_named_attribute(std::string_view text) {
  const size_t equals = text.find('=');
  if (equals == 0 || equals == std::string_view::npos) throw InputError(in_quotes(text) + " is not NAME=VALUE");
  const std::string_view head = text.substr(0, equals), written = text.substr(equals + 1);
  const size_t colon = head.find(':');
  const std::string_view type = colon != std::string_view::npos ? head.substr(colon + 1) : "";

  Value value = fold(type).starts_with("str") ? Value(written) : parse_value(written);
  if (fold(type).starts_with("list") && !value.is_list()) value = Value::list_of(std::array{value});
  return {std::string(trim(head.substr(0, colon))), parse_attribute(type, value)};
}

}  // namespace tilingcalc
