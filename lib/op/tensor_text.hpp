// Tensors and attributes in one word each, as flags take them and records echo them.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "tilingcalc/op/description.hpp"

namespace tilingcalc {

// Gives the size that a word such as `m` stands for in a shape. Throws InputError.
using SizeNamed = std::function<int64_t(std::string_view)>;

// "[NAME=]DTYPE:SHAPE[:FORMAT][=VALUES]", as in "float16:8x2048", "w=int8:512x256:NZ" or "axes=int64:2=0,2".
// A scalar's shape is empty. "none" or "NAME=none" is an absent tensor. Throws InputError.
Port parse_port(std::string_view text, const SizeNamed& size_named = {});

// The same form, without the name.
std::string tensor_text(const TensorDescription& tensor);

// "NAME[:TYPE]=VALUE", the value being JSON, a list with commas, or else text. Throws InputError.
Attribute parse_named_attribute(std::string_view text);

}  // namespace tilingcalc
