// When a tiling is legal. One table holds each rule's id, the fields that it reads, and its test, which gives
// the severity and the message. The search, `check` and failure messages all go through it. docs/rules.md lists them.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "tilingcalc/matmul/problem/problem.hpp"
#include "tilingcalc/matmul/rules/verdict.hpp"

namespace tilingcalc {

// The id of every rule that a request or one of its modes sets, as opposed to the hardware and the kernel's loops.
inline constexpr std::string_view kRequestRule = "request";

struct Rule {
  std::string_view id;
  // Without these the rule cannot be tested.
  FieldSet needs;
  // Without these it is tested with their mildest values, which can show it broken but not kept.
  FieldSet also_reads;
  // Null when it always applies.
  bool (*applies)(const Problem&);
  // `known` is for the rules that test field by field.
  void (*test)(const Problem&, const Tiling&, FieldSet known, Verdict&);
  // The documents demand it, but no kernel was seen to fail by it: in someone else's tiling it is only a warning.
  bool is_lenient = false;
};

std::span<const Rule> tiling_rules();

// Bit i stands for tiling_rules()[i].
struct Breaks {
  uint64_t errors = 0, warnings = 0;

  bool none() const { return errors == 0 && warnings == 0; }
  // Legal, and with no warning beyond those of `allowed`.
  bool within(const Breaks& allowed) const { return errors == 0 && (warnings & ~allowed.warnings) == 0; }
};

// The bit that Breaks has for a rule.
uint64_t rule_bit(std::string_view id);

// The quick form, without messages.
Breaks breaks_of(const Problem& problem, const Tiling& tiling, FieldSet known = kAllFields);

struct Judgement {
  std::vector<Finding> findings;
  // Rules that lack a field or read one that is out of range.
  std::vector<const Rule*> unchecked;
  // The rule of each finding.
  std::vector<const Rule*> broken;
};

// Fields may hold any values. Findings of lenient rules are errors here, as they are for a tiling that
// we choose; for someone else's the caller lowers them to warnings.
Judgement judge(const Problem& problem, const Tiling& tiling, FieldSet known = kAllFields);

}  // namespace tilingcalc
