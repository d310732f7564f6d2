// The vendor's store of tuned tilings: one JSON object a line, with the call in `info_dict` and its tiling in
// `knowledge`. The chip is named only by the file's name.
#pragma once

#include <string_view>

#include "tilingcalc/core/request.hpp"
#include "tilingcalc/core/value.hpp"

namespace tilingcalc {

bool is_runtime_kb(const Value& line);

// Sizes, batches, types, formats, transposes and bias. Throws InputError, which names the key but not the line.
Request runtime_kb_request(const Value& line);

// `soc` and `cores` from a path that ends in <Soc>_<cores>_AiCore_<Op>_runtime_kb.json. Empty for any other name.
Request runtime_kb_chip(std::string_view path);

}  // namespace tilingcalc
