// The older names of an error report.
#pragma once

#include "base/err_msg.h"

#define REPORT_INNER_ERROR(code, ...) ::tilingcalc::slog::report(__VA_ARGS__)
#define REPORT_CALL_ERROR(code, ...) ::tilingcalc::slog::report(__VA_ARGS__)
