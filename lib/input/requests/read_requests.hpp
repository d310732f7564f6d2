// A file of requests in any of the formats that users have, recognised by its content and read as a stream.
#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "tilingcalc/input/requests/row.hpp"

namespace tilingcalc {

enum class InputFormat : uint8_t { any, table, profiler, test_kit, json, json_lines, printed };

// The names that --input-format takes.
std::vector<std::string> input_format_names();
InputFormat parse_input_format(std::string_view name);

// Hands each row to `reading.take`. Throws InputError when the file as a whole cannot be read, or holds no request.
void read_requests(std::istream& input, const RequestReading& reading, InputFormat format = InputFormat::any);

}  // namespace tilingcalc
