// An explanation as the record's extra "explain". docs/tile.md describes its sections.
#pragma once

#include "tilingcalc/matmul/review/explain/explanation.hpp"

namespace tilingcalc {

Record explained_record(const Explanation& explanation);

}  // namespace tilingcalc
