// One call of an operator as plain data: its tensors and attributes, in the order of its declaration. Files and flags
// are read into this, and launch.hpp turns it into the vendor's contexts.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "graph/types.h"
#include "tilingcalc/core/dtype.hpp"
#include "tilingcalc/core/value.hpp"

namespace tilingcalc {

using Dims = std::vector<int64_t>;

struct TensorDescription {
  std::string name;
  Dtype dtype = Dtype::float16;
  ge::Format origin_format = ge::FORMAT_ND;
  ge::Format storage_format = ge::FORMAT_ND;
  Dims origin_shape;
  Dims storage_shape;
  // The elements of an input whose values the operator reads: a number or a list, nested or flat. Otherwise null.
  Value const_value;

  bool operator==(const TensorDescription&) const = default;
};

// One declared input or output: one tensor, none when it is optional and absent, or any number when it is dynamic.
using Port = std::vector<TensorDescription>;

// In the order of gert::AttrKind.
using AttributeValue = std::variant<bool, int64_t, float, std::string, std::vector<bool>, std::vector<int64_t>,
                                    std::vector<float>, std::vector<std::string>, std::vector<std::vector<int64_t>>>;

struct Attribute {
  std::string name;
  AttributeValue value;

  bool operator==(const Attribute&) const = default;
};

struct OpDescription {
  std::string type;
  std::vector<Port> inputs;
  std::vector<Port> outputs;
  std::vector<Attribute> attributes;
  bool deterministic = false;

  bool operator==(const OpDescription&) const = default;
};

// An ND tensor.
TensorDescription plain_tensor(std::string name, Dtype dtype, Dims shape);

// "ND", "FRACTAL_NZ" (or "NZ"), "FORMAT_NCHW" and so on, in any letter case. Throws InputError for an unknown one.
ge::Format parse_tensor_format(std::string_view text);

// The type of an attribute as files name it: "bool", "int", "float", "string", "list_int", "list_list_int", ...
std::string_view type_name_of(const AttributeValue& value);

// Reads `value` as the named type, in any usual spelling ("int64", "str", "listInt"). With an empty `type`, the
// value decides. Throws InputError.
AttributeValue parse_attribute(std::string_view type, const Value& value);

Value to_value(const AttributeValue& value);

}  // namespace tilingcalc
