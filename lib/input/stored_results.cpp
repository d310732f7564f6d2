#include "tilingcalc/input/stored_results.hpp"

#include <filesystem>
#include <utility>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/input/read_cases.hpp"
#include "tilingcalc/op/matmul.hpp"
#include "tilingcalc/platform/catalogue.hpp"

namespace tilingcalc {
namespace {

// Only a best tiling of this revision, on a built-in chip, can be chosen again to see.
bool is_edited(const Case& row) {
  const Record& record = row.record;
  const bool is_runner_up = record.extras.has(extra::kRank) && record.extras[extra::kRank].as_text() != "1";
  if (row.tiler != kTilerRevision || !record.tiling || is_runner_up || !find_profile(record.soc)) return false;
  return run_matmul(record.request).tiling != record.tiling;
}

}  // namespace

StoredResults stored_results_in(const std::string& path, bool keeps_tilings) {
  StoredResults stored;
  Reading reading{.source = path, .sought = Sought::tilings};
  bool is_first = true;
  reading.take = [&](const Case& row) {
    // A whole record has these two, and neither requests nor chosen fields do.
    if (std::exchange(is_first, false) && row.tiler && row.gives(*column_at("schema")))
      stored.format = reading.format == InputFormat::table  ? "csv"
                      : reading.format == InputFormat::json ? "json"
                                                            : "jsonl";
    if (reading.format == InputFormat::raw && std::filesystem::file_size(path) == kTilingBytes) stored.format = "bin";
    const Value& extras = row.record.extras;
    if (row.timed || row.record.measured || extras.has(extra::kMeasured)) {
      stored.irreplaceable = "times from a device";
    } else if (extras.has(extra::kInputs) || extras.has(extra::kTilingData)) {
      stored.irreplaceable = "an operator's results";
    } else if (!keeps_tilings && (extras.has(extra::kOurs) || extras.has(extra::kAssumed))) {
      stored.irreplaceable = "tilings that were given or edited";
    } else if (!row.error.empty()) {
      stored.irreplaceable = "a row that cannot be read";
    } else if (!keeps_tilings && stored.irreplaceable.empty() && is_edited(row)) {
      stored.irreplaceable = "tilings other than our choice for their requests on the built-in chip";
    }
  };
  try {
    InputFile file(path);
    reading.format = form_of(file, path, reading.sought);
    read_cases(file, reading);
  } catch (const InputError&) {
    stored.irreplaceable = "rows that cannot be read";
  }
  return stored;
}

}  // namespace tilingcalc
