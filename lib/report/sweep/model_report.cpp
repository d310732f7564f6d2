#include "tilingcalc/report/sweep/model_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/matmul/model/roofline.hpp"
#include "tilingcalc/matmul/review/explain/advice.hpp"
#include "tilingcalc/report/sweep/gain.hpp"
#include "tilingcalc/report/wording.hpp"

namespace tilingcalc {
namespace {

constexpr const char *kRooflineExtra = "roofline_us", *kChangeExtra = "best_change";
constexpr std::string_view kPassAlignment = "lrllrrrll";
// A smaller gain is within the noise of a device.
constexpr double kGainWorthTelling = 0.03;
// These are the token counts for which a page has room.
constexpr uint64_t kMostPassTables = 16, kMostBars = 128;

double time_of_calls(const Record& record) {
  return record.estimate ? record.estimate->time_us * extra_number(record, extra::kCalls).value_or(1) : 0;
}

std::vector<std::string> layer_row(const Record& record, double total_us) {
  const Request& request = record.request;
  const std::string weights = request.has(Key::groups)           ? ", " + request.text(Key::groups) + " groups"
                              : request.get(Key::batch_b, 1) > 1 ? ", batch " + request.text(Key::batch_b)
                                                                 : "";
  std::vector<std::string> row{name_in(record), record.extras[extra::kCalls].as_text(), shape_text(request) + weights,
                               request.text(Key::dtype_b)};
  if (!record.estimate) {
    row.insert(row.end(), {"-", "-", "-", "-", "no tiling: " + reason_text(record)});
    return row;
  }
  const double time_us = record.estimate->time_us;
  row.insert(row.end(), {fmt::format("{:.1f}", time_us), fmt::format("{:.1f}%", 100 * time_of_calls(record) / total_us),
                         fmt::format("{:.2f}x", time_us / extra_number(record, kRooflineExtra).value_or(time_us)),
                         std::string(name_of(record.estimate->bound)),
                         record.extras.has(kChangeExtra) ? record.extras[kChangeExtra].as_text() : "none"});
  return row;
}

ForwardPass pass_of(const std::vector<Record>& layers, std::span<const Key> swept) {
  ForwardPass pass{pass_setup(layers.back(), swept), layers.back().extras[extra::kTokens].as_integer()};
  for (const Record& layer : layers)
    pass.time_us += pass.layers.emplace_back(name_in(layer), time_of_calls(layer)).second;
  const auto untiled = std::ranges::count_if(layers, [](const Record& layer) { return !layer.estimate; });
  pass.heading =
      fmt::format("{} token{} on {}: an estimated {}{}", pass.tokens, pass.tokens == 1 ? "" : "s", pass.setup,
                  format_time(pass.time_us), untiled == 0 ? "" : fmt::format(", without {} of the layers", untiled));
  pass.table = {{"layer", "calls", "M x N x K", "weight", "us a call", "share", "roofline", "bound", "best change"}};
  for (const Record& layer : layers) pass.table.push_back(layer_row(layer, pass.time_us));
  return pass;
}

std::string pass_markdown(const ForwardPass& pass) {
  std::string text = "**" + markdown_text(pass.heading) + "**\n\n";
  for (const std::vector<std::string>& row : pass.table) {
    for (const std::string& cell : row) text += "| " + markdown_text(cell) + " ";
    text += "|\n";
    if (&row != pass.table.data()) continue;
    for (const char side : kPassAlignment) text += side == 'r' ? "|--:" : "|---";
    text += "|\n";
  }
  return text + "\n";
}

}  // namespace

void add_prospects(Record& record, const Target& target) {
  if (!record.estimate) return;
  const Roofline limits = roofline(to_problem(record.request, target.chip));
  record.extras.add(kRooflineExtra, std::max(limits.cube_us, limits.memory_us));
  const std::vector<Advice> advice = advice_for(record.request, target.chip, record.findings);
  if (advice.empty() || advice.front().gain < kGainWorthTelling) return;
  const Advice& best = advice.front();
  record.extras.add(kChangeExtra, fmt::format("{} less: {} ({})", percent_text(best.gain.value_or(0)), best.what,
                                              changes_text(best.changes)));
}

bool ModelReport::serves(const SweepLayout& layout) {
  return layout.fields.empty() && (layout.format == "html" || layout.format == "markdown" ||
                                   (layout.format == "table" && !layout.has_runners_up));
}

bool ModelReport::has_tables() const { return layout_.format != "html" || token_counts_ <= kMostPassTables; }

std::string ModelReport::add(const Record& record) {
  layers_.push_back(record);
  if (name_in(record) != "lm_head") return "";
  ForwardPass pass = pass_of(std::exchange(layers_, {}), layout_.swept);
  if (layout_.format == "markdown") return pass_markdown(pass);
  if (layout_.format == "table")
    return layout_.style.bold(printable(pass.heading)) + "\n" + align_columns(pass.table, kPassAlignment) + "\n";
  if (!has_tables()) pass.table = {};
  const uint64_t index = pass_count_++ % token_counts_, stride = (token_counts_ - 1) / kMostBars + 1;
  if (index % stride == 0 || index + 1 == token_counts_) drawn_.push_back(std::move(pass));
  return "";
}

}  // namespace tilingcalc
