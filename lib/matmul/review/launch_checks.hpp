// The review's checks of a launch: its block dim, key, workspace and tiling data. The vendor's runtime meets these
// mistakes with a hang, a wrong result or silence.
#pragma once

#include <optional>
#include <string_view>

#include "tilingcalc/matmul/review/review.hpp"

namespace tilingcalc {

// Adds the findings that need no look at a tiling's fields. It checks only what the record knows of the launch.
void check_launch(const Submission& submission, Record& record);

// The rest need a tiling whose cuts are positive.

// Adds a finding when the block dim leaves out a core that has work.
void check_cores_started(const Problem& problem, const Tiling& tiling, Record& record);
void check_operator_workspace(const Problem& problem, const Tiling& tiling, Record& record);
// Gives usedCoreNum or, if the block dim leaves out a core that has work, the cores that it does start.
int64_t cores_running(const Problem& problem, const Tiling& tiling, std::optional<uint32_t> block_dim);

// Tells whether a launch is too small for cube mode, and is just what mix mode would ask for. Neither the vendor's API
// nor TCubeTiling names the mode, so this is often the only sign of it.
bool is_mix_launch(const Problem& cube_problem, const Tiling& tiling, std::optional<uint32_t> block_dim);

// Tells whether a stored record holds all that the findings with this id are made from.
bool is_launch_check(std::string_view id);

}  // namespace tilingcalc
