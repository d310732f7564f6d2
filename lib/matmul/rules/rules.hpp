// When a tiling is legal. One table holds each rule's fault, the fields that it reads, and its test. The search, the
// review and failure messages all go through it. core/faults.hpp grades the faults, and docs/rules.md lists them.
#pragma once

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

// Bit i stands for tiling_rules()[i]. A plain integer keeps the search's test in registers.
__extension__ using RuleSet = unsigned __int128;

inline constexpr RuleSet kAllRules = ~RuleSet{0};

constexpr RuleSet rule_bit(size_t index) { return RuleSet{1} << index; }
RuleSet rule_bit(std::string_view id);
int count_of(RuleSet rules);
// The index of the first rule in a set that is not empty.
size_t first_of(RuleSet rules);

struct Breaks {
  RuleSet errors = 0, warnings = 0;

  bool none() const { return errors == 0 && warnings == 0; }
  // Legal, and with no warning beyond those of `allowed`.
  bool within(const Breaks& allowed) const { return errors == 0 && (warnings & ~allowed.warnings) == 0; }
};

// The quick form of judge(), without messages.
Breaks breaks_of(const Problem& problem, const Tiling& tiling, FieldSet known = kAllFields);

// The same as breaks_of().within(allowed), but it stops at the first rule that is broken.
bool admits(const Problem& problem, const Tiling& tiling, const Breaks& allowed = {}, FieldSet known = kAllFields);

struct Judgement {
  std::vector<Finding> findings;
  // Rules that lack a field or read one that is out of range.
  std::vector<const Rule*> unchecked;
};

// Fields may hold any values.
Judgement judge(const Problem& problem, const Tiling& tiling, FieldSet known = kAllFields);

}  // namespace tilingcalc
