#include "tilingcalc/report/sweep/totals.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/report/wording.hpp"

namespace tilingcalc {
namespace {

constexpr size_t kMostTotals = 32, kRowsNamed = 3;

std::optional<int64_t> calls_in(const Value& cell) try {
  return cell == Value("") ? 1 : cell.as_integer(0);
} catch (const InputError&) {
  return std::nullopt;
}

}  // namespace

void Totals::add(const Record& record, bool begins_row) {
  row_ += begins_row ? 1 : 0;
  const Value& cell = record.extras[record.extras.has(extra::kCalls) ? extra::kCalls : "count"];
  if (cell.is_null()) return;
  // A row that cannot be read has no chip, and is missing from every total.
  if (record.status == Status::invalid) {
    ++unread_;
    return;
  }
  std::string label = pass_setup(record, swept_);
  if (is_model_layer(record)) label += ", tokens " + record.extras[extra::kTokens].as_text();
  // Two values may go by one name, as two profiles of a chip do. Each then has its own total, in the flag's order.
  auto total =
      std::ranges::find_if(totals_, [&](const Total& known) { return known.last_row != row_ && known.label == label; });
  if (total == totals_.end()) {
    is_cut_short_ = totals_.size() == kMostTotals;
    if (is_cut_short_) return;
    total = totals_.insert(total, {label});
  }
  total->last_row = row_;
  const std::optional<int64_t> calls = calls_in(cell);
  if (!record.estimate || !calls) {
    ++total->left_out;
    return;
  }
  const double time_us = record.estimate->time_us * static_cast<double>(*calls);
  const std::string name = name_in(record);
  total->time_us += time_us;
  total->rows.emplace(time_us, name.empty() ? shape_text(record.request) : name);
  if (total->rows.size() > kRowsNamed) total->rows.erase(std::prev(total->rows.end()));
}

void Totals::note_own_value(Key key) {
  if (key != Key::soc && std::ranges::count(swept_, key) != 0) own_value_ = key;
}

std::vector<std::string> Totals::lines() const {
  if (own_value_ && !totals_.empty())
    return {fmt::format("no totals: {} has several values, but some rows have their own", flag_of(*own_value_))};
  // They are then of a range, which is better seen in a plot.
  if (is_cut_short_) return {};
  std::vector<std::string> lines;
  for (const Total& total : totals_) {
    std::vector<std::string> shares;
    for (const auto& [time_us, name] : total.rows)
      if (time_us > 0) shares.push_back(fmt::format("{} {:.0f}%", name, 100 * time_us / total.time_us));
    const uint64_t left_out = total.left_out + unread_;
    lines.push_back(fmt::format(
        "total on {}: an estimated {}{}{}{}", total.label, format_time(total.time_us),
        left_out == 0
            ? ""
            : fmt::format(" without {} of the rows, for want of an estimate or a whole count of calls", left_out),
        shares.empty() ? "" : "; ", join(shares)));
  }
  return lines;
}

}  // namespace tilingcalc
