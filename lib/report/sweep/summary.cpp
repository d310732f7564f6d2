#include "tilingcalc/report/sweep/summary.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/report/sweep/gain.hpp"
#include "tilingcalc/report/sweep/row_words.hpp"
#include "tilingcalc/report/wording.hpp"

namespace tilingcalc {
namespace {

constexpr size_t kFailuresShown = 5, kNotesShown = 8, kGainsShown = 3;

std::string request_text(const Record& record) {
  std::string text = shape_text(record.request);
  append_word(text, settings_text(record.request, kShapeKeys));
  return text.empty() ? record.op : text;
}

// Large inputs and little arithmetic, as when a model decodes: then it matters most where the inputs come from.
bool rests_on_warm_l2(const Record& record) {
  constexpr double kLargeBytes = 64 << 20, kLittleUtilisation = 0.25;
  const Estimate& estimate = *record.estimate;
  return record.request.get(Key::l2, L2State::warm) == L2State::warm && estimate.bytes_moved >= kLargeBytes &&
         estimate.cube_utilisation < kLittleUtilisation;
}

std::string requests_text(uint64_t count) { return fmt::format("{} {}", count, count == 1 ? "request" : "requests"); }

}  // namespace

void SweepSummary::add(const Record& record) {
  ++counts_[record.status];
  if (soc_.empty()) soc_ = record.soc;
  several_socs_ = several_socs_ || (!record.soc.empty() && record.soc != soc_);
  if (record.status != Status::ok && failures_.size() < kFailuresShown) {
    const Value* line = record.extras.find(extra::kLine);
    const std::string place = line != nullptr ? place_in(source_, line->as_integer()) : request_text(record);
    failures_.push_back(place + ": " + reason_text(record));
  }
  for (const std::string& note : record.notes) {
    const auto found = std::ranges::find(notes_, note, &std::pair<std::string, uint64_t>::first);
    if (found != notes_.end()) {
      ++found->second;
    } else if (notes_.size() < kNotesShown) {
      notes_.emplace_back(note, 1);
    }
  }
  add_gain_of(record);
  totals_.add(record);
  if (!record.estimate) return;
  uncalibrated_ += record.estimate->calibrated ? 0 : 1;
  served_by_l2_ += rests_on_warm_l2(record) ? 1 : 0;
}

std::vector<std::string> SweepSummary::caveats() const {
  std::vector<std::string> lines;
  if (uncalibrated_ != 0)
    lines.push_back(
        fmt::format("note on {}: the estimate is uncalibrated, as no timings cover that chip, type and mode",
                    requests_text(uncalibrated_)));
  if (served_by_l2_ != 0)
    lines.push_back(fmt::format(
        "note on {}: the inputs are taken to be in L2 already; for weights that are read once a step, give --l2 cold",
        requests_text(served_by_l2_)));
  return lines;
}

void SweepSummary::add_gain_of(const Record& record) {
  const double gain = extra_number(record, extra::kGain).value_or(0);
  if (gain <= 0 || !record.estimate || (gains_.size() == kGainsShown && gain <= gains_.rbegin()->first)) return;
  const std::string name = name_in(record);
  const double calls = extra_number(record, extra::kCalls).value_or(1);
  gains_.emplace(gain, fmt::format("{} on {}{}: measured {} against an estimate of {}, {} {}", format_time(gain),
                                   name.empty() ? "" : name + ", ", shape_text(record.request),
                                   format_time(extra_number(record, extra::kMeasured).value_or(0)),
                                   format_time(record.estimate->time_us), calls, calls == 1 ? "call" : "calls"));
  if (gains_.size() > kGainsShown) gains_.erase(std::prev(gains_.end()));
}

std::vector<std::string> SweepSummary::failures() const {
  std::vector<std::string> lines = failures_;
  const uint64_t more = requests() - counts_[Status::ok] - failures_.size();
  if (more > 0) lines.push_back(fmt::format("and {} more", more));
  return lines;
}

std::vector<std::string> SweepSummary::notes() const {
  std::vector<std::string> lines;
  lines.reserve(notes_.size());
  for (const auto& [note, count] : notes_) {
    lines.push_back(fmt::format("note{}: {}", count == requests() ? "" : " on " + requests_text(count), note));
  }
  return lines;
}

std::vector<std::string> SweepSummary::gains() const {
  std::vector<std::string> lines;
  lines.reserve(gains_.size());
  for (const auto& [gain, text] : gains_) lines.push_back("most to gain: " + text);
  return lines;
}

std::string SweepSummary::counts() const {
  std::string parts;
  for (const Status status : kStatuses) {
    if (counts_[status] > 0) append_word(parts, fmt::format("{} {}", counts_[status], name_of(status)), ", ");
  }
  return fmt::format("{}{}: {}", requests_text(requests()), soc_.empty() || several_socs_ ? "" : " on " + soc_, parts);
}

}  // namespace tilingcalc
