// A trial's manifest, kept as its cells so that filling it in changes nothing but the times.
#pragma once

#include <iosfwd>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tilingcalc/input/csv_reader.hpp"
#include "tilingcalc/input/timings/launches.hpp"

namespace tilingcalc {

inline constexpr const char* kLaunchColumn = "launch";

// Each candidate is launched `warm_up` times and then `repeats` times, before the next one.
struct LaunchLoop {
  int64_t warm_up = 0, repeats = 1;
};

struct Manifest {
  char separator = ',';
  std::vector<std::string> header;
  std::vector<CsvRow> rows;  // in launch order
  size_t time_column = 0;
  std::optional<size_t> block_dim_column, l2_column;
};

// Both throw InputError.
Manifest read_manifest(std::istream& input, const std::string& source);
// Gives each row the median of its repeats, and returns warnings.
std::vector<std::string> fill_manifest(Manifest& manifest, std::span<const ProfiledLaunch> launches,
                                       const LaunchLoop& loop);

}  // namespace tilingcalc
