// Which matmul a TCubeTiling in an operator's data is for. The kernel is not seen, so what only the kernel knows is
// read from the tiling and the launch, and each such reading leaves a note.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tilingcalc/runner/find_tilings.hpp"
#include "tilingcalc/runner/submit.hpp"

namespace tilingcalc {

// It is empty for a struct that was filled by hand and describes no matmul.
std::optional<Subject> subject_of(const FoundTiling& found, const OperatorRun& run, std::vector<std::string>& notes);

// The elements of each input. Those of a list of tensors are added up.
std::vector<int64_t> input_sizes(const OpDescription& op);

// Tells whether the operator's inputs hold more than the problem's matrices do.
bool is_piece_of(const Problem& problem, const OpDescription& op);

}  // namespace tilingcalc
