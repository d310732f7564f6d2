#include "tilingcalc/cann/matmul/tiling_log.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/matmul/rules/nearest.hpp"
#include "toolchain/slog.h"

namespace tilingcalc {
namespace {

void log_nearest(const TilingCall& call) {
  for (const std::vector<Change>& way : nearest_requests(call.request, call.problem->chip)) {
    std::string changes;
    for (const Change& change : way)
      changes += " " + change.name + "=" + (change.value.empty() ? "(not set)" : change.value);
    log_refusal("there would be a tiling with" + changes);
  }
}

}  // namespace

void log_refusal(const std::string& reason) { slog::print(DLOG_WARN, "MatmulApi Tiling", "%s", reason.c_str()); }

void log_call(const TilingCall& call) {
  if (!slog::is_enabled(DLOG_WARN)) return;
  for (const Finding& finding : call.answer.findings) {
    log_refusal(fmt::format("{} [{}]: {}", name_of(finding.severity), finding.rule, finding.message));
  }
  if (!call.answer.best && call.problem) log_nearest(call);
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
