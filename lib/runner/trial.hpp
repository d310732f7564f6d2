// One call of a loaded operator, from its description to its record.
#pragma once

#include <functional>
#include <string_view>

#include "tilingcalc/core/faults.hpp"
#include "tilingcalc/platform/profile.hpp"
#include "tilingcalc/runner/job.hpp"

namespace tilingcalc {

// Marks the record as failed, with this as its first finding.
void fail(Record& record, Fault fault, std::string message);

// Fills `record` as it goes, and calls `enter` before each piece of the operator's code, which may never return.
// Throws InputError when the description does not suit the operator.
void run_trial(const Job& job, const ProfilePtr& chip, Record& record,
               const std::function<void(std::string_view stage)>& enter);

}  // namespace tilingcalc
