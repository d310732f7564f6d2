// How much input is accepted. Each limit is far above real use, and what exceeds one is refused at once.
#pragma once

#include <cstddef>
#include <cstdint>

namespace tilingcalc::limits {

// TCubeTiling holds sizes as int32.
inline constexpr int64_t kMaxSize = INT32_MAX;
// A file that is read whole. Streamed tables and record lists have no such limit.
inline constexpr size_t kFileBytes = size_t{16} << 20;
// A --platform file may be CANN's .ini, with its long tables of instructions; a YAML profile is far shorter.
inline constexpr size_t kPlatformFileBytes = size_t{1} << 20;
inline constexpr size_t kProfileBytes = size_t{64} << 10;
inline constexpr size_t kLineBytes = size_t{1} << 20;
// Of one JSON, YAML or Python value, with YAML aliases expanded.
inline constexpr size_t kNesting = 64;
inline constexpr size_t kNodes = 500'000;
inline constexpr size_t kObjectKeys = 2'000;
inline constexpr size_t kRank = 25;
// As in GroupedMatmul.
inline constexpr int64_t kGroups = 1024;
inline constexpr uint64_t kSweepRequests = 100'000'000;
// Different matmuls in one profiler file: they are held in memory, to merge their repeats.
inline constexpr size_t kProfiledCalls = 50'000;

}  // namespace tilingcalc::limits
