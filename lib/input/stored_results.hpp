// Telling a file of our own whole results from any other, for a command that is asked to write over its input.
#pragma once

#include <string>

namespace tilingcalc {

// Gives the output format that writes such a file: csv, json, jsonl or bin. It is empty for any other file.
std::string format_of_whole_results(const std::string& path);

}  // namespace tilingcalc
