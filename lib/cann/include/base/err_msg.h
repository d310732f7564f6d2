// Reports to the vendor's error manager. Callers log the same text, so a report is not printed. It only joins the
// reasons in a failed record.
#pragma once

#include <cstdint>
#include <vector>

namespace tilingcalc::slog {

// Both give 0.
int32_t report(const char* format, ...);
int32_t report_values(const char* code, const std::vector<const char*>& keys = {},
                      const std::vector<const char*>& values = {});

}  // namespace tilingcalc::slog

#define REPORT_INNER_ERR_MSG(code, ...) ::tilingcalc::slog::report(__VA_ARGS__)
#define REPORT_PREDEFINED_ERR_MSG(...) ::tilingcalc::slog::report_values(__VA_ARGS__)
