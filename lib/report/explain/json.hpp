// An explanation as the record's extra "explain". docs/explain.md describes each key.
#pragma once

#include "tilingcalc/matmul/explain/explanation.hpp"

namespace tilingcalc {

Record explained_record(const Explanation& explanation);

}  // namespace tilingcalc
