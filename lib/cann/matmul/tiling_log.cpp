#include "tilingcalc/cann/matmul/tiling_log.hpp"

#include <algorithm>

#include "tilingcalc/core/finding_forms.hpp"
#include "tilingcalc/matmul/rules/nearest.hpp"
#include "toolchain/slog.h"

namespace tilingcalc {

void log_refusal(const std::string& reason) { slog::print(DLOG_WARN, "MatmulApi Tiling", "%s", reason.c_str()); }

void log_call(const TilingCall& call) {
  if (!slog::is_enabled(DLOG_WARN)) return;
  std::vector<Finding> findings = call.answer.findings;
  if (!call.answer.best && call.problem && !findings.empty())
    findings.back().nearest = nearest_requests(call.request, call.problem->chip);
  for (const Finding& finding : findings) log_refusal(finding_text(finding));
  if (!call.answer.best || !slog::is_enabled(DLOG_INFO)) return;

  for (const std::string& note : call.notes) slog::print(DLOG_INFO, "", "%s", note.c_str());
  // Readers of these lines take M for the start of a tiling.
  auto fields = kFields;
  std::rotate(fields.begin(), std::ranges::find(fields, Field::M), fields.end());
  for (const Field field : fields) {
    const std::string name(log_name_of(field));
    slog::print(DLOG_INFO, "MatmulTiling", "%-13s = %d", name.c_str(), call.answer.best->tiling[field]);
  }
}

}  // namespace tilingcalc
