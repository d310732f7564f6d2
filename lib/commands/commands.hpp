// The commands. Each has a source file of its name, and throws InputError for bad usage or input.
#pragma once

#include "tilingcalc/commands/arguments.hpp"

namespace tilingcalc {

Status execute_matmul(Arguments& arguments);
Status execute_run(Arguments& arguments);
Status execute_check(Arguments& arguments);
Status execute_explain(Arguments& arguments);
Status execute_sweep(Arguments& arguments);
Status execute_diff(Arguments& arguments);
Status execute_export(Arguments& arguments);
Status execute_fill(Arguments& arguments);
Status execute_calibrate(Arguments& arguments);
Status execute_soc(Arguments& arguments);

}  // namespace tilingcalc
