// Operator descriptions in the vendor's `input_desc` form: objects with `op`, `input_desc`, `output_desc` and `attr`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tilingcalc/core/value.hpp"
#include "tilingcalc/op/description.hpp"

namespace tilingcalc {

struct PlacedDescription {
  OpDescription op;
  std::string place;  // "file:line"
};

// One such object. Throws InputError with the line in `source`.
OpDescription description_from(const Value& object, std::string_view source);

// A file's text: one object, a list of them, or one on each line. Never empty.
std::vector<PlacedDescription> read_descriptions(const std::string& text, std::string_view source);

}  // namespace tilingcalc
