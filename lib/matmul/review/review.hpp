// The review: the one place where a tiling and its launch get their findings, their estimate and their status. It is
// the same whether we chose the tiling, an operator made it, or a file gave it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

// One TCubeTiling, and the matmul that it is for.
struct Subject {
  // Tells it from the others, when the tiling data holds several.
  std::string name;
  // Its defaults need not be filled in.
  Request request;
  Problem problem;
  // The known fields may hold any values.
  Tiling tiling;
  FieldSet known = kAllFields;
  // Our own choice for the problem, which may lack its estimate. If it is empty, the review works it out when needed.
  std::optional<Candidate> ours;
};

// What was seen while an operator's code ran. A stored record keeps only the findings that came of it.
struct OperatorConduct {
  // The size that the operator declared for its tiling data, and where the bytes that it wrote end.
  size_t data_size = 0, data_end = 0;
  bool called_get_tiling = false;
  // GetTiling gave an answer, but the tiling data holds nothing.
  bool lost_its_tiling = false;
  // Why GetTiling failed, if the operator did not make up for that.
  std::optional<std::string> ignored_failure;
  bool left_tiling_empty = false;
  // Why ASCENDC_TPL_SEL does not list the key. It is empty for a key that is listed.
  std::string unselected_key;
  // The file and line at which it asked for its workspaces.
  std::string workspace_place;
  // A sentence for each attribute that was read as another type.
  std::vector<std::string> misread_attributes;
};

// What every source of tilings gives.
struct Submission {
  // It holds the launch, a lone tiling, the runners-up and the notes. If no tiling could be had, its findings say why.
  Record record;
  // It may be null when there is no subject.
  ProfilePtr chip;
  std::vector<Subject> subjects;
  // The operator's matmul is larger than the subject's, so the kernel must loop over such pieces.
  bool is_piece = false;
  std::optional<OperatorConduct> conduct;
  // The request keys that the source had to guess.
  std::vector<Change> assumed;
};

struct ReviewOptions {
  // A warning fails the record too.
  bool strict = false;
  // Findings get their ways out, which take most of the time.
  bool suggests = true;
  // The tiling is compared with our own choice.
  bool compares = false;
  // The kernel's loops are replayed on the CPU.
  bool replays = false;
};

struct Checked {
  Record record;
  // The rest describes a lone subject. The problem is as the kernel must run it: cyclic when blocks outnumber cores.
  std::optional<Problem> problem;
  // The tiling with the usual values in its unknown fields. It is empty when a field is out of range.
  std::optional<Tiling> complete;
  // The rules that lack a field, and the keys and fields that were guessed.
  std::vector<std::string> unchecked;
  std::vector<Change> assumed;

  // These are set by ReviewOptions::compares. Our choice is for `our_problem`, which may have its batch folded into M.
  std::optional<Candidate> ours;
  std::optional<Problem> our_problem;
  // The tiling was our own answer to a request with pins, so `ours` is the answer without them.
  bool ours_is_unpinned = false;
};

// Only a lone subject gives the record an estimate.
Checked review(Submission submission, const ReviewOptions& options = {});

// Fails a record that has an error or, if `strict`, a warning. This is the last step of the review.
void apply_verdict(Record& record, bool strict);

// The problem with the distribution that the tiling needs. The grid's fields must be positive.
Problem as_run(Problem problem, const Tiling& tiling);

}  // namespace tilingcalc
