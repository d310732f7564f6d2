// The flags that name an author's own operator and describe a call of it.
#pragma once

#include "command.hpp"
#include "tilingcalc/commands/own_operator.hpp"

namespace tilingcalc {

// --source, -I, -D, --lib, --timeout, --strict, --op, --input, --output-desc and --attr. `own` must outlive the
// command.
void add_operator_options(Command& command, OwnOperator& own);

}  // namespace tilingcalc
