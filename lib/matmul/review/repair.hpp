// The nearest legal values for a tiling that breaks a rule. Nothing here knows a rule's formula: values are tried,
// nearest first, until the rule holds and no other has been broken.
#pragma once

#include <span>

#include "tilingcalc/matmul/review/review.hpp"

namespace tilingcalc {

// Fills in Finding::nearest. `findings` are those that judge() gave, in its order. When no one field mends a rule,
// values are borrowed from `subject.ours`.
void add_repairs(const Subject& subject, std::span<Finding> findings);

}  // namespace tilingcalc
