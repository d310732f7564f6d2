// Every TCubeTiling in an operator's tiling data, held to the request that the operator made for it. The data is what
// the kernel gets, so an edit after GetTiling is judged too.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "tilingcalc/cann/tiling_scope.hpp"
#include "tilingcalc/op/description.hpp"
#include "tilingcalc/runner/decode.hpp"

namespace tilingcalc {

// Adds their findings, and what became of the calls. A lone one becomes the record's tiling; several are listed.
void check_cubes(Record& record, std::string_view data, const std::vector<CubePlace>& named,
                 std::span<const TilingCall> calls, const OpDescription& op, const ProfilePtr& chip);

// Why the last call failed, if it did.
void add_failed_call(Record& record, std::span<const TilingCall> calls, Severity severity);

}  // namespace tilingcalc
