// The keys of a record that more than one command writes or reads. core/columns.cpp has those of the results.
#pragma once

#include <array>
#include <string_view>

namespace tilingcalc {

inline constexpr const char* kRunnersUp = "runners_up";

// The members of Record::extras.
namespace extra {

// Of a user's operator.
inline constexpr const char* kInputs = "inputs";
inline constexpr const char* kOutputs = "outputs";
inline constexpr const char* kAttributes = "attributes";
inline constexpr const char* kTilingData = "tiling_data";
inline constexpr const char* kTilingFields = "tiling_fields";
inline constexpr const char* kTilingOffset = "tiling_offset";
inline constexpr const char* kTilings = "tilings";
inline constexpr std::array<std::string_view, 7> kOfOperator{kInputs,       kOutputs,      kAttributes, kTilingData,
                                                             kTilingFields, kTilingOffset, kTilings};

// A command's commentary on a result, which the next command makes afresh.
inline constexpr const char* kLine = "line";
inline constexpr const char* kOffset = "offset";
inline constexpr const char* kUnchecked = "unchecked";
inline constexpr const char* kAssumed = "assumed";
inline constexpr const char* kOurs = "ours";
inline constexpr const char* kVerify = "verify";
inline constexpr const char* kExplain = "explain";
inline constexpr std::array<std::string_view, 7> kCommentary{kLine, kOffset, kUnchecked, kAssumed,
                                                             kOurs, kVerify, kExplain};

// Of CANN's own answers. The first is "cann" in a record whose GetTiling gave them, the second lists the requests for
// `-o cann`, and the last two are in the lines that its program prints.
inline constexpr const char* kTiledBy = "tiled_by";
inline constexpr const char* kCannRequests = "cann_requests";
inline constexpr const char* kSetters = "setters";
inline constexpr const char* kCannReturn = "cann_return";

// Of a runner-up that is a row of its own.
inline constexpr const char* kRank = "rank";

// These belong to a layer of a model, as `calls` does.
inline constexpr const char* kLayer = "layer";
inline constexpr const char* kTokens = "tokens";
inline constexpr const char* kTp = "tp";
inline constexpr const char* kEp = "ep";

// Of a row that was timed on a device, and what a sweep makes of them.
inline constexpr const char* kMeasured = "measured_us";
inline constexpr const char* kCalls = "calls";
inline constexpr const char* kGain = "gain_us";
// The estimate with a cold L2, and the time that device memory needs to deliver A and B once.
inline constexpr const char* kColdEstimate = "cold_estimate_us";
inline constexpr const char* kMemoryFloor = "memory_floor_us";

}  // namespace extra
}  // namespace tilingcalc
