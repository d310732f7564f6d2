#include "tilingcalc/input/timings/device_time.hpp"

#include <fmt/core.h>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/rows/slots.hpp"

namespace tilingcalc {
namespace {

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

// A sweep shows the input's time beside its own choice, with the gain between them. A profile's rows have `calls`.
bool is_beside_another_tiling(const Record& record) {
  return !record.extras[extra::kGain].as_text().empty() || (record.tiling && record.extras.has(extra::kCalls));
}

// Gives the columns that our own output could not have brought from a plain list of layers.
std::vector<std::string> foreign_columns(const Case& row) {
  std::vector<std::string> names = row.record.extras.keys();
  std::erase_if(names, [&](const std::string& name) {
    return is_record_name(name) || is_among(name, {"name", "layer", extra::kCalls, extra::kRank}) ||
           is_among(name, row.short_names);
  });
  return names;
}

const Value& time_cell(const Case& row) {
  const Value& extras = row.record.extras;
  if (is_among(extra::kMeasured, extras.keys())) return extras[extra::kMeasured];
  if (is_among(kEstimateName, extras.keys())) {
    // Beside our own estimate, it was carried from a sweep's input, and is not the time of the sweep's tiling.
    if (row.record.estimate && !is_among(kEstimateName, row.short_names))
      throw InputError("there is no such column; if these very tilings were timed, give that name to time_us");
    if (!foreign_columns(row).empty()) return extras[kEstimateName];
    throw InputError(std::string(kEstimateIsNoTiming));
  }
  const std::string others = printable(join_or(foreign_columns(row)));
  throw InputError(fmt::format("there is no such column{}; give each row its time on the device, in microseconds{}",
                               row.record.estimate ? ", and an estimate cannot stand in for it" : "",
                               others.empty() ? "" : " (if " + others + " holds it, rename that)"));
}

double time_in(const Case& row) {
  const Value& cell = time_cell(row);
  if (cell.as_text().empty()) throw InputError("the time is missing; fill it in, or delete the row");
  const double time_us = cell.as_real();
  if (time_us > 0 && time_us < kLongestTimeUs) return time_us;
  throw InputError(
      fmt::format("{} is {}", in_quotes(cell.as_text()), time_us < 0 ? "negative" : "no time that a launch takes"));
}

DeviceTime device_time(const Case& row, const std::string& source) {
  const Record& record = row.record;
  DeviceTime timed{.time_us = time_in(row), .place = place_in(source, row.line)};
  if (record.tiling && !record.extras.has(extra::kCalls) && record.known.contains_all({Field::baseM, Field::baseN})) {
    timed.tiling = record.tiling;
    timed.known = record.known;
  }
  return timed;
}

}  // namespace

void attach_time(Case& row, const Reading& reading) {
  Record& record = row.record;
  const bool needs_time = reading.sought == Sought::timings, seeks_requests = reading.sought == Sought::requests;
  const bool is_stray = !seeks_requests && is_beside_another_tiling(record);
  try {
    if (row.error.empty() && !is_stray && (needs_time || record.extras.has(extra::kMeasured)))
      row.timed = device_time(row, reading.source);
  } catch (const InputError& error) {
    if (needs_time) row.refuse(fmt::format("{}: {}", extra::kMeasured, error.what()));
  }
  if (needs_time && row.timed && !row.timed->tiling && record.tiling) {
    keep_as_request(record);
    record.tiling.reset();
  }
  if (!seeks_requests) return;
  record.tiling.reset();
  record.known = kAllFields;
}

}  // namespace tilingcalc
