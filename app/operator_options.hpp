// The flags that name an author's own operator and describe a call of it.
#pragma once

#include "options.hpp"
#include "tilingcalc/commands/own_operator.hpp"

namespace tilingcalc {

Options operator_options(OwnOperator& own);

}  // namespace tilingcalc
