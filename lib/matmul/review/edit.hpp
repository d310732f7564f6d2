// Changing fields of a tiling by hand. `--set` and the suggestions of repair.hpp go through the same function, so a
// suggestion that is typed back in gives exactly the tiling that was tried.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

struct Edit {
  Field field;
  int32_t value = 0;
};

// From "depthA1=8" or "stepKa=2,depthA1=4". Throws InputError.
std::vector<Edit> parse_edits(std::string_view settings);

// The sizes that follow from the edited fields, such as shareL1Size, follow unless they are edited too.
// `known` are the fields that hold a value after the edits.
Tiling edited(const Problem& problem, const Tiling& tiling, FieldSet known, std::span<const Edit> edits);

}  // namespace tilingcalc
