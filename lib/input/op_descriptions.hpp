// Operator descriptions in the vendor's `input_desc` form: objects with `op`, `input_desc`, `output_desc` and `attr`.
// TBE's names for the same things (`op_type`, `inputs`, `outputs`, `attrs`) are read too.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tilingcalc/core/request.hpp"
#include "tilingcalc/core/value.hpp"
#include "tilingcalc/op/description.hpp"

namespace tilingcalc {

struct PlacedDescription {
  OpDescription op;
  // The file and the line.
  std::string place;
  // The request keys beside the tensors, such as `soc` or TBE's `compile_info`.
  Request request;
};

bool is_description(const Value& object);

// One such object: one call or, for a test case that lists several shapes, formats or types, each combination.
// Throws InputError, with the line in `source` unless that is empty.
std::vector<PlacedDescription> descriptions_from(const Value& object, std::string_view source);

// A file's text: one object, a list of them, or one on each line. Never empty.
std::vector<PlacedDescription> read_descriptions(const std::string& text, std::string_view source);

}  // namespace tilingcalc
