// Telling a file of our own whole results from any other, for a command that is asked to write over its input.
#pragma once

#include <string>

namespace tilingcalc {

struct StoredResults {
  // The output format that writes such a file: csv, json, jsonl or bin. It is empty for any other file.
  std::string format;
  // What the file holds that no command can make again, such as "times from a device", if anything.
  std::string irreplaceable;
};

// Tilings that someone gave to `check` are irreplaceable, unless the command `keeps_tilings`.
StoredResults stored_results_in(const std::string& path, bool keeps_tilings);

}  // namespace tilingcalc
