// The main job: a request goes through both contexts and the built-in Matmul operator, and comes back as a record.
#pragma once

#include "tilingcalc/core/record.hpp"
#include "tilingcalc/matmul/choose/search/search.hpp"
#include "tilingcalc/platform/target.hpp"

namespace tilingcalc {

// A request without a tiling gives a `failed` record; one that makes no sense throws InputError.
// Safe to call from several threads.
Record run_matmul(const Request& request, const SearchOptions& search = {});
// The same, on a chip that the caller has resolved.
Record run_matmul(const Target& target, const Request& asked, const SearchOptions& search = {});

// A batch of A that shares one B is one product with more rows. run_matmul() takes it so, unless the request names a
// batch layout, or A's rows do not follow each other, or each has a scale of its own.
Request with_batch_folded(Request request);

// Makes the record that of this tiling, as the built-in operator would launch it: key, block dim, workspace, the
// tiling itself and its buffer use. The chosen fields must be positive.
void set_launch(Record& record, const Problem& problem, const Tiling& tiling);

}  // namespace tilingcalc
