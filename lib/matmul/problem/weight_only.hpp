// A weight-only layer multiplies 16-bit activations by an int8 or int4 weight. A 910B's cube takes no mixed types, so
// the vendor's operators first make the types equal on the vector cores, in one of two ways:
//
// - Expand: the weight is converted to A's type and written to workspace, a slab of columns at a time.
// - MSD, for a few rows: each row of A is written as two or three rows of the weight's type, whose results are
// combined.
//
// The Problem of such a layer is the matmul that the cube then does, since that is what the TCubeTiling describes.
#pragma once

#include <string>

#include "tilingcalc/matmul/problem/problem.hpp"

namespace tilingcalc {

// Takes a problem with the request's own types. If it is a weight-only layer that the chip runs, it becomes the cube's
// matmul. Any other problem stays as it is.
void lower_weight_only(Problem& problem);

// For a problem that stayed as it was: why it cannot run as a weight-only layer. It is empty if none was asked for.
std::string weight_only_refusal(const Problem& problem);

// The operator's own workspace, in bytes, or 0 for a problem that is not weight-only.
int64_t weight_only_workspace(const Problem& problem, const Tiling& tiling);

// Says how the layer is run, for users. The problem must be weight-only.
std::string weight_only_note(const Problem& problem);

}  // namespace tilingcalc
