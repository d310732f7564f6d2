// Fits the few timing constants that no published measurement gives directly, to all sources at once. Each starts
// from an anchor, pays for leaving it and stays within physical bounds: a free fit scores better on one file and
// drifts to nonsense on the others.
#pragma once

#include <array>
#include <vector>

#include "calibrate/scores.hpp"

namespace tilingcalc::tools {

struct FreeConstant {
  int64_t npu_arch;  // the chips that share it
  const char* name;
  int64_t Timing::*member;
  int64_t least, anchor, most;
};

// docs/cost-model.md explains the anchors.
#define FREE(arch, name, least, anchor, most) \
  FreeConstant { arch, #name, &Timing::name, least, anchor, most }
inline constexpr std::array kFreeConstants{
    FREE(2201, startup_ns, 3000, 4000, 5500),          FREE(2201, conversion_gbps, 300, 700, 2500),
    FREE(2201, read_line_millicycles, 0, 2500, 4000),  FREE(2201, read_misaligned_bytes_per_cycle, 8, 46, 153),
    FREE(2201, write_line_millicycles, 0, 2500, 8000), FREE(2201, write_misaligned_bytes_per_cycle, 4, 32, 121),
    FREE(2201, write_stall_percent, 0, 80, 100),       FREE(2201, l0_rate_percent, 50, 80, 100),
    FREE(2201, scalar_mmad_cycles, 50, 150, 300),      FREE(2201, scalar_block_cycles, 100, 400, 1500),
    FREE(2201, read_latency_cycles, 30, 185, 400),     FREE(3510, read_latency_cycles, 100, 300, 700),
    FREE(3510, read_line_millicycles, 0, 250, 4000),   FREE(3510, write_misaligned_bytes_per_cycle, 8, 32, 85),
    FREE(2002, startup_ns, 2000, 3000, 3900)};
#undef FREE

using Values = std::array<int64_t, kFreeConstants.size()>;

// Puts the values in the samples' chips, and chooses again the tilings that are ours.
void adopt(const Values& values, const std::vector<Sample*>& samples);

// Overwrites the samples' free constants, whose earlier values play no part.
Values fit(std::vector<Sample*> samples);

// Each sample's estimate from a fit that saw no timing of its M, N and K.
std::vector<Scored> cross_validate(std::vector<Sample>& samples, int folds);

}  // namespace tilingcalc::tools
