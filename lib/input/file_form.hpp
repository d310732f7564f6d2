// Telling a file's form by its first lines.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tilingcalc {

class InputFile;

// What a command needs of a file. For `requests`, earlier results are dropped, since they will be made again. For
// `timings`, a row without a time cannot be read.
enum class Sought : uint8_t { requests, tilings, timings };

// A table is one of keys and fields, a profile or a test kit's; unless the user says which, its header does. `text` is
// a log, C++, our own table or a dump written out, and `raw` the bytes that a kernel takes.
enum class InputFormat : uint8_t { any, table, keyed_table, profiler, test_kit, json, json_lines, text, raw };

// These are the names that --input-format takes.
std::vector<std::string> input_format_names();
InputFormat parse_input_format(std::string_view name);

// Throws InputError for an empty file, and for one that belongs to another command or flag.
InputFormat form_of(InputFile& input, std::string_view source, Sought sought);

}  // namespace tilingcalc
