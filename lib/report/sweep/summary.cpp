#include "tilingcalc/report/sweep/summary.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/report/sweep/gain.hpp"
#include "tilingcalc/report/wording.hpp"

namespace tilingcalc {
namespace {

constexpr size_t kFailuresShown = 5, kNotesShown = 8, kGainsShown = 3;

std::string request_text(const Record& record) {
  std::string text = shape_text(record.request);
  append_word(text, settings_text(record.request, kShapeKeys));
  return text.empty() ? record.op : text;
}

std::string requests_text(uint64_t count) { return fmt::format("{} {}", count, count == 1 ? "request" : "requests"); }

}  // namespace

void SweepSummary::add(const Record& record, bool begins_row) {
  rows_ += begins_row ? 1 : 0;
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
  if (is_capture_) {
    const double time_us =
        extra_number(record, extra::kMeasured).value_or(0) * extra_number(record, extra::kCalls).value_or(1);
    (record.status == Status::ok ? covered_us_ : untiled_us_) += time_us;
  }
  if (record.estimate && !record.estimate->calibrated) ++uncalibrated_;
}

void SweepSummary::add_skipped(const std::string& kind, double time_us) {
  is_capture_ = true;
  if (time_us > 0)
    skipped_us_[skipped_us_.size() < kNotesShown || skipped_us_.contains(kind) ? kind : "others"] += time_us;
}

std::string SweepSummary::coverage() const {
  // Flags with several values tile each row that many times.
  const double share = static_cast<double>(rows_) / static_cast<double>(std::max<uint64_t>(1, requests())),
               covered = covered_us_ * share;
  std::map<std::string, double> left_out = skipped_us_;
  if (untiled_us_ > 0) left_out["rows that failed"] = untiled_us_ * share;
  double all = covered;
  for (const auto& [kind, time_us] : left_out) all += time_us;
  if (all <= 0) return "";
  std::string skipped;
  for (const auto& [kind, time_us] : left_out)
    append_word(skipped, fmt::format("{} {:.1f}%", kind, 100 * time_us / all), ", ");
  return fmt::format("covered {:.1f}% of the measured matmul time, {}{}{}", 100 * covered / all, format_time(all),
                     skipped.empty() ? "" : "; skipped: ", skipped);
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

std::vector<std::string> SweepSummary::remarks(bool tells_calibration) const {
  std::vector<std::string> lines;
  lines.reserve(notes_.size());
  for (const auto& [note, count] : notes_)
    lines.push_back(fmt::format("note{}: {}", count == requests() ? "" : " on " + requests_text(count), note));
  if (tells_calibration && uncalibrated_ != 0) {
    lines.push_back("note on " + requests_text(uncalibrated_) +
                    ": the estimate is uncalibrated, as no timings cover that chip, type and mode");
  }
  if (const std::string line = coverage(); !line.empty()) lines.push_back(line);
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
