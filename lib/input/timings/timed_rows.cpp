#include "tilingcalc/input/timings/timed_rows.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/input/rows/slots.hpp"

namespace tilingcalc {
namespace {

Request flags_for(const Case& row, Request flags) {
  for (const AxisKeys& keys : kAxisKeys) {
    for (const Key key :
         {keys.base, keys.single, keys.align, keys.min_base, keys.max_base, keys.min_single, keys.max_single})
      flags.unset(key);
  }
  flags.unset(Key::used_cores).unset(Key::traverse).unset(Key::cores);
  for (const auto& [field, key] : kFieldsOfRequest) {
    if (row.record.tiling && row.record.known.contains(field)) flags.unset(key);
  }
  return flags;
}

}  // namespace

std::vector<Case> read_timed_rows(InputFile& input, Reading reading) {
  std::vector<Case> rows;
  reading.sought = Sought::timings;
  reading.take = [&](Case row) {
    const std::string place = place_in(reading.source, row.line);
    // A profile is not the user's to mend.
    if (!row.error.empty() && row.record.extras.has(extra::kCalls) && row.record.extras.has("type"))
      return reading.remark(fmt::format("warning: {}: left out: {}", place, row.error));
    if (!row.error.empty()) throw InputError(place, row.error);
    if (!row.timed) {
      throw InputError(place,
                       "a sweep put this measured_us beside its own choice, which is not what was timed; give the file "
                       "that the sweep read. If you did time these tilings, delete the columns gain_us and calls");
    }
    expect_at_most(rows.size() + 1, kMostTimedRows, "rows", reading.source);
    row.record.findings.clear();
    rows.push_back(std::move(row));
  };
  read_cases(input, reading);
  if (rows.empty()) throw InputError(reading.source, "it holds no timing");
  return rows;
}

std::string chip_name_of(const Case& row) {
  return row.record.soc.empty() ? row.record.request.text(Key::soc) : row.record.soc;
}

Request timed_request(const Case& row, const Request& flags) {
  Request request = Request(row.record.request).fill_from(flags_for(row, flags));
  // As in `check`, one input's type stands for both.
  if (request.has(Key::dtype_a) && !request.has(Key::dtype_b)) request.set(Key::dtype_b, request.get(Key::dtype_a));
  return request;
}

Checked check_timed(const Case& row, const Reading& reading) {
  const GivenOptions options{
      .flags = flags_for(row, reading.flags), .implied = row.implied, .targets = reading.targets};
  Checked checked = review(submit_given(row.record, options), {.suggests = false});
  if (checked.record.status == Status::invalid)
    throw InputError(row.timed->place, checked.record.findings.at(0).message);
  return checked;
}

std::string illegal_because(const Checked& checked) {
  const std::vector<Finding>& findings = checked.record.findings;
  const auto error = std::ranges::find(findings, Severity::error, &Finding::severity);
  return error == findings.end() ? "" : fmt::format("the tiling breaks `{}`: {}", error->rule, error->message);
}

}  // namespace tilingcalc
