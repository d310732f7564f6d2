// One call of a loaded operator, from its description to its record.
#pragma once

#include <functional>
#include <string_view>

#include "tilingcalc/platform/profile.hpp"
#include "tilingcalc/runner/job.hpp"

namespace tilingcalc {

// The ids of the findings that fail an operator's record: it returned a failure; it did not return.
inline constexpr std::string_view kReturnRule = "op-failed";
inline constexpr std::string_view kCrashRule = "op-crashed";
inline constexpr std::string_view kTimeoutRule = "op-timeout";

void fail(Record& record, std::string_view rule, std::string message);

// Fills `record` as it goes, and calls `enter` before each piece of the operator's code, which may never return.
// Throws InputError when the description does not suit the operator.
void run_trial(const Job& job, const ProfilePtr& chip, Record& record,
               const std::function<void(std::string_view stage)>& enter);

}  // namespace tilingcalc
