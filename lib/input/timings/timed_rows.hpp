// Times from a device, as users have them: a table of tilings or of requests with `measured_us`, or a profile.
#pragma once

#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

#include "tilingcalc/matmul/review/check.hpp"

namespace tilingcalc {

inline constexpr size_t kMostTimedRows = 50'000;

struct TimedRow {
  std::string place;
  // The request's keys as the file gives them, and the tiling that was timed, if it is known.
  Record record;
  Request implied;
  double time_us = 0;
  // It is a layer of a running model.
  bool is_profiled = false;

  // Empty when the row names no chip.
  std::string chip_name() const { return record.soc.empty() ? record.request.text(Key::soc) : record.soc; }
};

struct TimingsReading {
  std::string source;
  // For what the rows leave open. Pins and limits are not taken from them, since they say nothing of what was timed.
  Request flags;
  Targets* targets = &default_targets();
  std::function<void(const std::string&)> remark;
};

// Throws InputError, with its place, for a row that cannot be read or has no positive time.
std::vector<TimedRow> read_timed_rows(std::istream& input, const TimingsReading& reading);

// The row's keys, then the flags that apply to it.
Request timed_request(const TimedRow& row, const Request& flags);
// The row's tiling, completed and judged. Throws InputError when no problem can be made of the row.
Checked check_timed(const TimedRow& row, const TimingsReading& reading);
// Why that tiling cannot have run; empty when it is legal.
std::string illegal_because(const Checked& checked);

}  // namespace tilingcalc
