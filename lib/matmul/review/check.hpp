// Judging anyone's tiling: the rules that it breaks with the nearest legal values, the rules that could not be
// tested, what had to be assumed, its estimated time, and our own choice for the same request.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tilingcalc/matmul/problem/problem.hpp"
#include "tilingcalc/matmul/review/edit.hpp"
#include "tilingcalc/platform/target.hpp"

namespace tilingcalc {

struct CheckOptions {
  // For the keys that the record leaves out.
  Request flags;
  std::vector<Edit> edits;
  // A warning fails the record too.
  bool strict = false;
  // Without our own choice and the nearest legal values, which take most of the time.
  bool brief = false;
  // Resolves the chip that the record and the flags name.
  Targets* targets = &default_targets();
};

struct Checked {
  // With its findings, estimate and status. It is `invalid` when no problem can be made of it.
  Record record;
  // As the kernel must run the tiling: cyclic when blocks outnumber cores. Empty when there is no tiling to judge.
  std::optional<Problem> problem;
  // The tiling with the usual values for its unknown fields. Empty when a field is out of range.
  std::optional<Tiling> complete;

  std::vector<std::string> unchecked;
  std::vector<Change> assumed;
  std::optional<Candidate> ours;
  // The tiling was our own answer to a request with pins, so `ours` is the answer without them.
  bool ours_is_unpinned = false;
};

// `implied` holds what the form of the record's file suggests, and yields to the flags. Fields may hold any values.
Checked check_tiling(Record record, const CheckOptions& options, const Request& implied = {});

// The problem with the distribution that the tiling needs. The grid's fields must be positive.
Problem as_run(Problem problem, const Tiling& tiling);

}  // namespace tilingcalc
