#include "tilingcalc/report/sweep/model_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/matmul/model/roofline.hpp"
#include "tilingcalc/matmul/review/explain/advice.hpp"
#include "tilingcalc/report/markdown.hpp"
#include "tilingcalc/report/sweep/gain.hpp"
#include "tilingcalc/report/sweep/row_words.hpp"
#include "tilingcalc/report/wording.hpp"

namespace tilingcalc {
namespace {

constexpr const char *kRooflineExtra = "roofline_us", *kChangeExtra = "best_change";
constexpr std::string_view kPassAlignment = "lrllrrrll";
// A smaller gain is within the noise of a device.
constexpr double kGainWorthTelling = 0.03;

std::string extra_text(const Record& record, const char* name) {
  return record.extras.find(name) != nullptr ? record.extras.find(name)->as_text() : "";
}

double time_of_calls(const Record& record) {
  return record.estimate ? record.estimate->time_us * extra_number(record, extra::kCalls).value_or(1) : 0;
}

std::vector<std::string> layer_row(const Record& record, double total_us) {
  const Request& request = record.request;
  const std::string weights = request.has(Key::groups)           ? ", " + request.text(Key::groups) + " groups"
                              : request.get(Key::batch_b, 1) > 1 ? ", batch " + request.text(Key::batch_b)
                                                                 : "";
  std::vector<std::string> row{name_in(record), extra_text(record, extra::kCalls), shape_text(request) + weights,
                               request.text(Key::dtype_b)};
  if (!record.estimate) {
    row.insert(row.end(), {"-", "-", "-", "-", "no tiling: " + reason_text(record)});
    return row;
  }
  const double time_us = record.estimate->time_us;
  row.insert(row.end(), {fmt::format("{:.1f}", time_us), fmt::format("{:.1f}%", 100 * time_of_calls(record) / total_us),
                         fmt::format("{:.2f}x", time_us / extra_number(record, kRooflineExtra).value_or(time_us)),
                         std::string(name_of(record.estimate->bound)),
                         record.extras.find(kChangeExtra) != nullptr ? extra_text(record, kChangeExtra) : "none"});
  return row;
}

}  // namespace

void add_prospects(Record& record, const Target& target) {
  if (!record.estimate) return;
  const Roofline limits = roofline(to_problem(record.request, target.chip));
  record.extras.add(kRooflineExtra, std::max(limits.cube_us, limits.memory_us));
  const std::vector<Advice> advice = advice_for(record.request, target.chip, record.findings);
  if (advice.empty() || advice.front().gain < kGainWorthTelling) return;
  const Advice& best = advice.front();
  std::vector<std::string> flags;
  for (const Change& change : best.changes) flags.push_back(nearest_text({.nearest = {{change}}}));
  record.extras.add(kChangeExtra,
                    fmt::format("{:.0f}% less: {} ({})", 100 * best.gain.value_or(0), best.what, join(flags, " ")));
}

std::string ForwardPass::heading() const {
  return fmt::format("{} token{} on {}: an estimated {}{}", tokens, tokens == 1 ? "" : "s", setup, format_time(time_us),
                     untiled == 0 ? "" : fmt::format(", without {} of the layers", untiled));
}

std::optional<ForwardPass> ForwardPasses::add(const Record& record) {
  records_.push_back(record);
  if (name_in(record) != "lm_head") return std::nullopt;
  ForwardPass pass{pass_setup(record, swept_), record.extras.find(extra::kTokens)->as_integer()};
  for (const Record& layer : records_) {
    pass.time_us += pass.layers.emplace_back(name_in(layer), time_of_calls(layer)).second;
    pass.untiled += layer.estimate ? 0 : 1;
  }
  pass.table = {{"layer", "calls", "M x N x K", "weight", "us a call", "share", "roofline", "bound", "best change"}};
  for (const Record& layer : std::exchange(records_, {})) pass.table.push_back(layer_row(layer, pass.time_us));
  return pass;
}

std::string pass_text(const ForwardPass& pass, Style style) {
  return style.bold(printable(pass.heading())) + "\n" + align_columns(pass.table, kPassAlignment) + "\n";
}

std::string pass_markdown(const ForwardPass& pass) {
  std::string text = "**" + markdown_text(pass.heading()) + "**\n\n";
  for (const std::vector<std::string>& row : pass.table) {
    for (const std::string& cell : row) text += "| " + markdown_text(cell) + " ";
    text += "|\n";
    if (&row != pass.table.data()) continue;
    for (const char side : kPassAlignment) text += side == 'r' ? "|--:" : "|---";
    text += "|\n";
  }
  return text + "\n";
}

}  // namespace tilingcalc
