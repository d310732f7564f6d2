// What a log, a dump or a table leaves out. The request is completed from flags, from the tiling's own fields and
// last from defaults; the tiling from the usual values. Every guess is listed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tilingcalc/matmul/problem/problem.hpp"
#include "tilingcalc/platform/target.hpp"

namespace tilingcalc {

struct Setting {
  Request request;
  ProfilePtr chip;
  std::vector<Change> assumed;
  std::vector<std::string> notes;
};

// The record's own request comes first, then `flags`, then what the file's form implies. Throws InputError.
Setting setting_of(const Record& record, const Request& flags, const Request& implied,
                   Targets& targets = default_targets());

// With the usual value in each field that is not known, which must be in range. Per-core sizes have no usual value,
// and are those of `ours`. Adds the chosen fields among them to `assumed`.
Tiling with_usual_values(const Problem& problem, Tiling tiling, FieldSet known, const std::optional<Candidate>& ours,
                         std::vector<Change>& assumed);

}  // namespace tilingcalc
