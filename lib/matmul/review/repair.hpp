// The nearest legal values for a tiling that breaks a rule. Nothing here knows a rule's formula: values are tried,
// nearest first, until the rule holds and no other has been broken.
#pragma once

#include <optional>
#include <span>

#include "tilingcalc/matmul/rules/rules.hpp"

namespace tilingcalc {

struct Suspect {
  const Request& request;
  const Problem& problem;
  const Tiling& tiling;
  FieldSet known;
  // A legal tiling of the same problem, to borrow values from when no one field mends a rule.
  const std::optional<Candidate>& legal;
};

// Fills in Finding::nearest. `findings` are those that judge() gave, in its order.
void add_repairs(const Suspect& suspect, std::span<Finding> findings);

}  // namespace tilingcalc
