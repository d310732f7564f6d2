#include "tilingcalc/op/description.hpp"

#include <algorithm>
#include <cmath>

#include "exe_graph/runtime/runtime_attrs.h"
#include "graph/utils/type_utils.h"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/op/elements.hpp"

namespace tilingcalc {
namespace {

using gert::AttrKind;

void read(const Value& value, bool& out) { out = value.as_bool(); }
void read(const Value& value, int64_t& out) { out = value.as_integer(); }
void read(const Value& value, std::string& out) { out = value.as_text(); }

void read(const Value& value, float& out) {
  const double real = value.as_real();
  // Rounding, not the exact value, decides: FLT_MAX as people write it is a little larger than FLT_MAX.
  out = static_cast<float>(real);
  if (std::isfinite(real) && !std::isfinite(out)) throw InputError(value.as_text() + " is too large for a float");
}

template <typename T>
void read(const Value& value, std::vector<T>& out) {
  for (const Value& item : value.as_list()) {
    T element{};
    read(item, element);
    out.push_back(std::move(element));
  }
}

template <size_t kIndex = 0>
AttributeValue read_as(AttrKind kind, const Value& value) {
  if constexpr (kIndex + 1 < std::variant_size_v<AttributeValue>) {
    if (static_cast<size_t>(kind) != kIndex) return read_as<kIndex + 1>(kind, value);
  }
  AttributeValue result(std::in_place_index<kIndex>);
  read(value, std::get<kIndex>(result));
  return result;
}

AttrKind kind_of(const Value& value) {
  const auto is = [](Value::Kind kind) { return [kind](const Value& item) { return item.kind() == kind; }; };
  switch (value.kind()) {
    case Value::Kind::boolean: return AttrKind::kBool;
    case Value::Kind::integer: return AttrKind::kInt;
    case Value::Kind::real: return AttrKind::kFloat;
    case Value::Kind::list: break;
    default: return AttrKind::kString;
  }
  const std::vector<Value>& items = value.items();
  if (std::ranges::any_of(items, is(Value::Kind::list))) return AttrKind::kListListInt;
  if (std::ranges::any_of(items, is(Value::Kind::text))) return AttrKind::kListString;
  if (std::ranges::any_of(items, is(Value::Kind::real))) return AttrKind::kListFloat;
  return std::ranges::any_of(items, is(Value::Kind::boolean)) ? AttrKind::kListBool : AttrKind::kListInt;
}

AttrKind kind_named(std::string_view type) {
  std::string name = fold(type);
  for (const std::string_view width : {"32", "64"}) {
    if (name.ends_with(width)) name.resize(name.size() - width.size());
  }
  if (name.ends_with("str")) name += "ing";
  if (name.ends_with("boolean")) name.resize(name.size() - 3);

  std::vector<std::string> names;
  for (size_t kind = 0; kind < std::variant_size_v<AttributeValue>; ++kind) {
    names.emplace_back(gert::AttrKindName(static_cast<AttrKind>(kind)));
    if (fold(names.back()) == name) return static_cast<AttrKind>(kind);
  }
  throw InputError(unknown_name("attribute type", type, names));
}

template <typename T>
Value written(const T& scalar) {
  return scalar;
}

Value written(float real) { return widened(real); }

template <typename T>
Value written(const std::vector<T>& items) {
  Value list = Value::list();
  for (const T& item : items) list.push(written(item));
  return list;
}

}  // namespace

TensorDescription plain_tensor(std::string name, Dtype dtype, Dims shape) {
  TensorDescription tensor{.name = std::move(name), .dtype = dtype, .origin_shape = std::move(shape)};
  tensor.storage_shape = tensor.origin_shape;
  return tensor;
}

ge::Format parse_tensor_format(std::string_view text) {
  std::string wanted = fold(text);
  if (wanted.starts_with("format")) wanted.erase(0, std::string_view("format").size());
  if (wanted == "nd") return ge::FORMAT_ND;
  if (wanted == "nz") return ge::FORMAT_FRACTAL_NZ;

  std::vector<std::string> names;
  for (int number = 0; number < ge::FORMAT_END; ++number) {
    const auto format = static_cast<ge::Format>(number);
    names.push_back(ge::TypeUtils::FormatToSerialString(format));
    if (fold(names.back()) == wanted) return format;
  }
  throw InputError(unknown_name("format", text, names));
}

std::string_view type_name_of(const AttributeValue& value) {
  return gert::AttrKindName(static_cast<AttrKind>(value.index()));
}

AttributeValue parse_attribute(std::string_view type, const Value& value) {
  return read_as(type.empty() ? kind_of(value) : kind_named(type), value);
}

Value to_value(const AttributeValue& value) {
  return std::visit([](const auto& held) { return written(held); }, value);
}

}  // namespace tilingcalc
