// The main job: a request goes through both contexts and the built-in Matmul operator, and comes back as a record.
#pragma once

#include "tilingcalc/core/folded_batch.hpp"
#include "tilingcalc/core/record.hpp"
#include "tilingcalc/matmul/choose/solve.hpp"
#include "tilingcalc/platform/target.hpp"

namespace tilingcalc {

// A request without a tiling gives a `failed` record; one that makes no sense throws InputError.
// Safe to call from several threads.
Record run_matmul(const Request& request, const SearchOptions& search = {});
// The same, on a chip that the caller has resolved.
Record run_matmul(const Target& target, const Request& asked, const SearchOptions& search = {});

}  // namespace tilingcalc
