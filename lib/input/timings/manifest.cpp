#include "tilingcalc/input/timings/manifest.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/input/rows/slots.hpp"
#include "tilingcalc/input/timings/timed_rows.hpp"

namespace tilingcalc {

Manifest read_manifest(std::istream& input, const std::string& source) {
  CsvReader table(input, source, is_record_name);
  if (!table.find(extra::kMeasured)) {
    throw InputError(place_in(source, table.header_line()),
                     "there is no column measured_us; --trial writes a manifest.csv that has one");
  }
  const std::optional<size_t> launch_column = table.find(kLaunchColumn);
  std::map<int64_t, CsvRow> rows;
  for (CsvRow row; table.next(row);) {
    if (!row.error.empty()) throw InputError(place_in(source, row.line), row.error);
    try {
      if (rows.size() == kMostTimedRows)
        throw InputError(fmt::format("more than the limit of {} rows", kMostTimedRows));
      const int64_t launch = launch_column ? parse_integer(row.cells[*launch_column], 0, limits::kMaxSize) : row.line;
      if (!rows.emplace(launch, row).second) throw InputError(fmt::format("{} is there twice", launch));
    } catch (const InputError& error) {
      throw InputError(place_in(source, row.line) + ": launch", error.what());
    }
  }
  if (rows.empty()) throw InputError(source, "it has no rows");
  Manifest manifest{table.separator(), table.header(), {}, *table.find(extra::kMeasured), table.find("block_dim")};
  for (auto& [launch, row] : rows) manifest.rows.push_back(std::move(row));
  return manifest;
}

std::vector<std::string> fill_manifest(Manifest& manifest, std::span<const ProfiledLaunch> launches,
                                       const LaunchLoop& loop) {
  const size_t candidates = manifest.rows.size(), each = loop.warm_up + loop.repeats;
  if (launches.size() != candidates * each) {
    throw InputError(fmt::format(
        "the profile has {} launches, but the manifest's {} rows with --warm-up {} and --repeats {} make {}",
        launches.size(), candidates, loop.warm_up, loop.repeats, candidates * each));
  }
  std::string throttled, misplaced;
  for (size_t i = 0; i < candidates; ++i) {
    std::vector<std::string>& cells = manifest.rows[i].cells;
    std::vector<double> times;
    for (const ProfiledLaunch& launch : launches.subspan(i * each + loop.warm_up, loop.repeats)) {
      times.push_back(launch.time_us);
      if (launch.was_throttled && throttled.empty())
        throttled = launch.place + " ran below the rated frequency, so its time is too long";
      const std::string planned = manifest.block_dim_column ? cells[*manifest.block_dim_column] : "";
      if (launch.block_dim == 0 || planned.empty() || planned == std::to_string(launch.block_dim) || !misplaced.empty())
        continue;
      misplaced =
          fmt::format("{} has block dim {}, but its row of the manifest has {}; were the launches in its order?",
                      launch.place, launch.block_dim, planned);
    }
    cells[manifest.time_column] = fmt::format("{}", rounded(median_of(std::move(times))));
  }
  std::vector<std::string> warnings{misplaced, throttled};
  std::erase(warnings, "");
  return warnings;
}

}  // namespace tilingcalc
