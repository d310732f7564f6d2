#include "tilingcalc/cann/matmul/tiling_log.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/cann/log.hpp"
#include "tilingcalc/matmul/rules/nearest.hpp"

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

void log_refusal(std::string_view reason) {
  if (log_enabled(LogLevel::warning)) log(LogLevel::warning, fmt::format("MatmulApi Tiling: {}", reason));
}

void log_call(const TilingCall& call) {
  if (!log_enabled(LogLevel::warning)) return;
  for (const Finding& finding : call.answer.findings) {
    log_refusal(fmt::format("{} [{}]: {}", name_of(finding.severity), finding.rule, finding.message));
  }
  if (!call.answer.best && call.problem) log_nearest(call);
  if (!call.answer.best || !log_enabled(LogLevel::info)) return;

  for (const std::string& note : call.notes) log(LogLevel::info, note);
  // Readers of these lines take M for the start of a tiling.
  auto fields = kFields;
  std::rotate(fields.begin(), std::ranges::find(fields, Field::M), fields.end());
  for (const Field field : fields) {
    log(LogLevel::info, fmt::format("MatmulTiling: {:<13} = {}", log_name_of(field), call.answer.best->tiling[field]));
  }
}

}  // namespace tilingcalc
