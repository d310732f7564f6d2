// A batch of A that shares one B is one product with more rows.
#pragma once

#include "tilingcalc/core/request.hpp"

namespace tilingcalc {

// Folds such a batch into M, unless the request names a batch layout, or A's rows do not follow each other, or each row
// has a scale of its own.
Request with_batch_folded(Request request);

}  // namespace tilingcalc
