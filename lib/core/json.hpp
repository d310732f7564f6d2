// JSON to and from Value. Comments and a byte-order mark are accepted; a repeated key and anything past
// core/limits.hpp is an InputError with its line.
#pragma once

#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>

#include "tilingcalc/core/value.hpp"

namespace tilingcalc {

// `source` names the text in messages.
Value parse_json(std::string_view text, std::string_view source);

// Streams a file of records: the items of a top-level list, or top-level values one after another. The limits
// apply to each record, so the file may be of any length.
void for_each_json(std::istream& input, std::string_view source, const std::function<void(Value)>& take);

// On one line for a negative indent. Bytes that are not UTF-8 become U+FFFD.
std::string to_json(const Value& value, int indent = -1);

}  // namespace tilingcalc
