#include "tilingcalc/input/timings/manifest.hpp"

#include <fmt/core.h>

#include <map>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/input/rows/slots.hpp"
#include "tilingcalc/input/timings/timed_rows.hpp"

namespace tilingcalc {
namespace {

void refuse_other_block_dim(std::span<const ProfiledLaunch> launches, const std::string& cell) {
  if (cell.empty()) return;
  const int64_t planned = parse_integer(cell, 0, limits::kMaxSize);
  for (const ProfiledLaunch& launch : launches) {
    if (launch.block_dim == 0 || launch.block_dim == planned) continue;
    throw InputError(launch.place,
                     fmt::format("this launch has block dim {}, but its row of the manifest has {}, so the times would "
                                 "go to the wrong tilings; launch in the manifest's order, and check --warm-up and "
                                 "--repeats",
                                 launch.block_dim, cell));
  }
}

// Between semicolons or tabs, a reader may take 1.250 for 1250, but not 1.2500.
std::string time_text(double time_us, char separator) {
  const std::string text = fmt::format("{}", rounded(time_us));
  return separator != ',' && text.size() > 4 && text[text.size() - 4] == '.' ? text + "0" : text;
}

}  // namespace

Manifest read_manifest(std::istream& input, const std::string& source) {
  CsvReader table(input, source, is_record_name);
  if (!table.find(extra::kMeasured)) {
    throw InputError(place_in(source, table.header_line()),
                     "there is no column measured_us; --trial writes a manifest.csv that has one");
  }
  const std::optional<size_t> launch_column = table.find(kLaunchColumn), block_dim_column = table.find("block_dim");
  std::map<int64_t, CsvRow> rows;
  for (CsvRow row; table.next(row);) {
    const std::string place = place_in(source, row.line);
    if (!row.error.empty()) throw InputError(place, row.error);
    expect_at_most(rows.size() + 1, kMostTimedRows, "rows", place);
    const auto number_in = [&](size_t column) {
      return at_place(place + ": " + table.header()[column],
                      [&] { return parse_integer(table.plain_number(row.cells[column], true), 0, limits::kMaxSize); });
    };
    if (block_dim_column && !row.cells[*block_dim_column].empty())
      row.cells[*block_dim_column] = std::to_string(number_in(*block_dim_column));
    const int64_t launch = launch_column ? number_in(*launch_column) : row.line;
    if (!rows.emplace(launch, row).second) throw InputError(place, fmt::format("launch {} is there twice", launch));
  }
  if (rows.empty()) throw InputError(source, "it has no rows");
  Manifest manifest{table.separator(),           table.header(), {}, *table.find(extra::kMeasured), block_dim_column,
                    table.find(name_of(Key::l2))};
  for (auto& [launch, row] : rows) manifest.rows.push_back(std::move(row));
  return manifest;
}

std::vector<std::string> fill_manifest(Manifest& manifest, std::span<const ProfiledLaunch> launches,
                                       const LaunchLoop& loop) {
  const size_t candidates = manifest.rows.size(), each = loop.warm_up + loop.repeats;
  if (launches.size() != candidates * each) {
    throw InputError(fmt::format(
        "the capture has {} launches, but the manifest's {} rows with --warm-up {} and --repeats {} make {}",
        launches.size(), candidates, loop.warm_up, loop.repeats, candidates * each));
  }
  std::string throttled, cooled;
  for (size_t i = 0; i < candidates; ++i) {
    std::vector<std::string>& cells = manifest.rows[i].cells;
    const std::span<const ProfiledLaunch> own = launches.subspan(i * each, each);
    if (manifest.block_dim_column) refuse_other_block_dim(own, cells[*manifest.block_dim_column]);
    std::vector<double> times;
    for (const ProfiledLaunch& launch : own.subspan(loop.warm_up)) {
      times.push_back(launch.time_us);
      if (launch.was_throttled && throttled.empty())
        throttled = launch.place + " ran below the rated frequency, so its time is too long";
    }
    cells[manifest.time_column] = time_text(median_of(std::move(times)), manifest.separator);
    if (own.front().was_l2_cleared && manifest.l2_column && same_name(cells[*manifest.l2_column], "warm")) {
      cells[*manifest.l2_column] = name_of(L2State::cold);
      cooled = "msprof op clears L2 before each replay, so the rows that said l2 warm now say cold";
    }
  }
  std::vector<std::string> warnings{throttled, cooled};
  std::erase(warnings, "");
  return warnings;
}

}  // namespace tilingcalc
