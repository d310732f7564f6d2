#include "tilingcalc/input/timings/device_time.hpp"

#include <fmt/core.h>

#include <utility>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/rows/slots.hpp"

namespace tilingcalc {
namespace {

constexpr std::string_view kOtherTimeName = "time_us";
constexpr double kLongestTimeUs = 1e12;

// A few fields do not say which tiling ran, but they do say something of the call.
void keep_as_request(Record& record) {
  const auto keep = [&](Field field, Key key) {
    const int32_t value = (*record.tiling)[field];
    if (record.known.contains(field) && value > 0 && !record.request.has(key)) record.request.set(key, value);
  };
  for (const auto& [field, key] : kFieldsOfRequest) keep(field, key);
  keep(Field::usedCoreNum, Key::cores);
}

}  // namespace

double DeviceTimes::time_in(const Case& row) {
  const Value* cell = row.record.extras.find(extra::kMeasured);
  if (cell == nullptr) {
    cell = row.record.extras.find(kOtherTimeName);
    if (cell != nullptr && !std::exchange(has_other_name_, true))
      reading_.remark(fmt::format("note: {}: {} is taken as the measured time", reading_.source, kOtherTimeName));
  }
  if (cell == nullptr || cell->as_text().empty())
    throw InputError("the time is missing; fill it in, or delete the row");
  const double time_us = cell->as_real();
  if (time_us > 0 && time_us < kLongestTimeUs) return time_us;
  throw InputError(
      fmt::format("{} is {}", in_quotes(cell->as_text()), time_us < 0 ? "negative" : "no time that a launch takes"));
}

void DeviceTimes::attach(Case& row) {
  Record& record = row.record;
  const bool needs_time = reading_.sought == Sought::timings;
  try {
    if (row.error.empty() && (needs_time || record.extras.find(extra::kMeasured) != nullptr)) {
      DeviceTime timed{.time_us = time_in(row), .place = place_in(reading_.source, row.line)};
      // The tiling beside a profiled call is our proposal, and not what ran.
      timed.is_profiled = record.extras.find(extra::kCalls) != nullptr;
      if (record.tiling && !timed.is_profiled && record.known.contains_all({Field::baseM, Field::baseN})) {
        timed.tiling = record.tiling;
        timed.known = record.known;
      } else if (needs_time && record.tiling) {
        if (!timed.is_profiled) keep_as_request(record);
        record.tiling.reset();
      }
      row.timed = std::move(timed);
    }
  } catch (const InputError& error) {
    if (needs_time) row.refuse(fmt::format("{}: {}", extra::kMeasured, error.what()));
  }
  if (reading_.sought != Sought::requests) return;
  record.tiling.reset();
  record.known = kAllFields;
}

}  // namespace tilingcalc
