// Telling a file of our own whole results from any other, for a command that is asked to write over its input.
#pragma once

#include <string>

namespace tilingcalc {

// Gives the output format that writes such a file: csv, json, jsonl or bin. It is empty for any other file.
std::string format_of_whole_results(const std::string& path);

// Names what such a file holds that no command can make again, such as "times from a device". It is empty when there is
// nothing of the kind. Tilings that someone gave to `check` count, unless the command `keeps_tilings`.
std::string irreplaceable_in(const std::string& path, bool keeps_tilings);

}  // namespace tilingcalc
