// When a tiling is legal. One table holds each rule's fault, the fields that it reads, and its test. The search, the
// review and failure messages all go through it. core/faults.hpp grades the faults, and docs/rules.md lists them.
#pragma once

#include <bitset>
#include <span>
#include <string_view>
#include <vector>

#include "tilingcalc/matmul/problem/problem.hpp"
#include "tilingcalc/matmul/rules/verdict.hpp"

namespace tilingcalc {

struct Rule {
  // What the test reports, unless it names another fault with the same id.
  Fault fault;
  // Without these the rule cannot be tested.
  FieldSet needs;
  // Without these it is tested with their mildest values, which can show it broken but not kept.
  FieldSet also_reads;
  // Null when it always applies.
  bool (*applies)(const Problem&);
  // `known` is for the rules that test field by field.
  void (*test)(const Problem&, const Tiling&, FieldSet known, Verdict&);
  std::string_view id = id_of(fault);
};

std::span<const Rule> tiling_rules();
// The place in tiling_rules() of the first rule with this id.
size_t rule_index(std::string_view id);

// Bit i stands for tiling_rules()[i].
using RuleSet = std::bitset<128>;

struct Breaks {
  RuleSet errors, warnings;

  RuleSet all() const { return errors | warnings; }
  bool none() const { return all().none(); }
  bool warns_of(std::string_view id) const { return warnings.any() && warnings[rule_index(id)]; }
};

// The quick form of judge(), without messages.
Breaks breaks_of(const Problem& problem, const Tiling& tiling, FieldSet known = kAllFields);

// Whether the tiling is legal, with no warning beyond those of `allowed`. It stops at the first rule that says no.
bool admits(const Problem& problem, const Tiling& tiling, const Breaks& allowed = {}, FieldSet known = kAllFields);

struct Judgement {
  std::vector<Finding> findings;
  // Rules that lack a field or read one that is out of range.
  std::vector<const Rule*> unchecked;
};

// Fields may hold any values.
Judgement judge(const Problem& problem, const Tiling& tiling, FieldSet known = kAllFields);

}  // namespace tilingcalc
