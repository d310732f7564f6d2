#include "tilingcalc/input/timings/timed_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/peeked_stream.hpp"
#include "tilingcalc/input/requests/read_requests.hpp"
#include "tilingcalc/input/requests/tables.hpp"
#include "tilingcalc/input/tilings/read_tilings.hpp"
#include "tilingcalc/input/tilings/slots.hpp"

namespace tilingcalc {
namespace {

constexpr std::string_view kOtherTimeName = "time_us";
constexpr double kLongestTimeUs = 1e12;

// Whether the file is a profile, or a table with no column of a result. The reader of tilings takes all others.
bool lacks_tilings(PeekedStream& input) try {
  constexpr size_t kLinesOfTitle = 20;
  for (size_t i = 0; i < kLinesOfTitle; ++i) {
    std::string line = input.peek_line(i);
    if (line.starts_with('{') || line.starts_with('[')) return false;
    std::erase(line, '"');
    std::ranges::replace_if(
        line, [](char c) { return c == ';' || c == '\t'; }, ',');
    const std::vector<std::string_view> cells = split(line, ',');
    const auto is_known = [](std::string_view cell) {
      return is_record_name(trim(cell)) || is_profiler_column(trim(cell));
    };
    if (line.starts_with('#') || std::ranges::count_if(cells, is_known) < 2) continue;
    std::vector<std::string> names;
    names.reserve(cells.size());
    for (const std::string_view cell : cells) names.emplace_back(trim(cell));
    return std::ranges::count_if(names, is_profiler_column) > 1 || !slots_of(names).has_results();
  }
  return false;
} catch (const InputError&) {
  // That reader will say what is wrong with the header, and where.
  return false;
}

const Value* member_named(const Value& object, std::string_view name) {
  const auto found = std::ranges::find_if(object.keys(), [&](const std::string& key) { return same_name(key, name); });
  return found == object.keys().end() ? nullptr : &object.items()[found - object.keys().begin()];
}

// What a few fields say of a launch whose tiling is not known.
void keep_as_request(Record& record) {
  for (const auto& [field, key] :
       {std::pair{Field::M, Key::m}, {Field::N, Key::n}, {Field::Ka, Key::k}, {Field::usedCoreNum, Key::cores}}) {
    const int32_t value = (*record.tiling)[field];
    if (record.known.contains(field) && value > 0 && !record.request.has(key)) record.request.set(key, value);
  }
}

class TimedRows {
 public:
  explicit TimedRows(const TimingsReading& reading) : reading_(reading) {}

  void add(int64_t line, Record record, const Request& implied, const std::string& error) {
    TimedRow row{place_in(reading_.source, line), std::move(record), implied};
    if (!error.empty()) throw InputError(row.place, error);
    if (rows.size() == kMostTimedRows)
      throw InputError(reading_.source, fmt::format("more than the limit of {} rows", kMostTimedRows));
    row.time_us = time_in(row);
    // The tiling beside a profiled call is our proposal, and not what ran.
    row.is_profiled = row.record.extras.find(extra::kCalls) != nullptr;
    if (row.record.tiling && (row.is_profiled || !row.record.known.contains_all({Field::baseM, Field::baseN}))) {
      if (!row.is_profiled) keep_as_request(row.record);
      row.record.tiling.reset();
    }
    row.record.findings.clear();
    row.record.extras = {};
    rows.push_back(std::move(row));
  }

  std::vector<TimedRow> rows;

 private:
  double time_in(const TimedRow& row) try {
    const Value* cell = member_named(row.record.extras, extra::kMeasured);
    if (cell == nullptr) {
      cell = member_named(row.record.extras, kOtherTimeName);
      if (cell != nullptr && !std::exchange(has_other_name_, true)) {
        reading_.remark(fmt::format("note: {}: {} is taken as the measured time", reading_.source, kOtherTimeName));
      }
    }
    if (cell == nullptr || cell->as_text().empty())
      throw InputError("the time is missing; fill it in, or delete the row");
    const double time_us = cell->as_real();
    if (!(time_us > 0 && time_us < kLongestTimeUs)) {
      throw InputError(fmt::format("{} is {}", in_quotes(cell->as_text()),
                                   time_us < 0 ? "negative" : "no time that a launch takes"));
    }
    return time_us;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", row.place, extra::kMeasured), error.what());
  }

  const TimingsReading& reading_;
  bool has_other_name_ = false;
};

Request flags_for(const TimedRow& row, Request flags) {
  for (const AxisKeys& keys : kAxisKeys) {
    for (const Key key :
         {keys.base, keys.single, keys.align, keys.min_base, keys.max_base, keys.min_single, keys.max_single})
      flags.unset(key);
  }
  flags.unset(Key::used_cores).unset(Key::traverse).unset(Key::cores);
  for (const auto& [field, key] :
       {std::pair{Field::M, Key::m}, {Field::N, Key::n}, {Field::Ka, Key::k}, {Field::isBias, Key::bias}}) {
    if (row.record.tiling && row.record.known.contains(field)) flags.unset(key);
  }
  return flags;
}

}  // namespace

std::vector<TimedRow> read_timed_rows(std::istream& input, const TimingsReading& reading) {
  PeekedStream stream(input);
  TimedRows timed(reading);
  if (lacks_tilings(stream)) {
    RequestReading requests{
        .source = reading.source, .flags = reading.flags, .remark = reading.remark, .targets = reading.targets};
    requests.take = [&](RequestRow row) {
      // A profile is not the user's to mend.
      if (!row.error.empty() && row.carried.find(extra::kCalls) != nullptr) {
        return reading.remark(fmt::format("warning: {}: left out: {}", place_in(reading.source, row.line), row.error));
      }
      timed.add(row.line, {.request = std::move(row.request), .extras = std::move(row.carried)}, {}, row.error);
    };
    read_requests(stream, requests);
  } else {
    read_tilings(stream, reading.source, {}, [&](TilingEntry entry) {
      const std::string error = entry.unreadable ? entry.record.findings.at(0).message : "";
      timed.add(entry.line, std::move(entry.record), entry.implied, error);
    });
  }
  if (timed.rows.empty()) throw InputError(reading.source, "it holds no timing");
  return std::move(timed.rows);
}

Request timed_request(const TimedRow& row, const Request& flags) {
  Request request = Request(row.record.request).fill_from(flags_for(row, flags));
  // As in `check`, one input's type stands for both.
  if (request.has(Key::dtype_a) && !request.has(Key::dtype_b)) request.set(Key::dtype_b, request.get(Key::dtype_a));
  return request;
}

Checked check_timed(const TimedRow& row, const TimingsReading& reading) {
  // Our own choice stands in for a grid that the row leaves out.
  const bool has_grid = row.record.known.contains_all({Field::singleCoreM, Field::singleCoreN});
  Checked checked = check_tiling(
      row.record, {.flags = flags_for(row, reading.flags), .brief = has_grid, .targets = reading.targets}, row.implied);
  if (checked.record.status == Status::invalid) throw InputError(row.place, checked.record.findings.at(0).message);
  return checked;
}

std::string illegal_because(const Checked& checked) {
  const std::vector<Finding>& findings = checked.record.findings;
  const auto error = std::ranges::find(findings, Severity::error, &Finding::severity);
  return error == findings.end() ? "" : fmt::format("the tiling breaks `{}`: {}", error->rule, error->message);
}

}  // namespace tilingcalc
