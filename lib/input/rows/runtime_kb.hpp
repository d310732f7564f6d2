// The vendor's store of tuned tilings: one JSON object a line, with the call in `info_dict` and its tiling in
// `knowledge`. The chip is named only by the file's name.
#pragma once

#include <string_view>

#include "tilingcalc/input/read_cases.hpp"

namespace tilingcalc {

inline bool is_runtime_kb(const Value& line) { return line.has("info_dict"); }

// `chip` is what the file's name gives. Throws InputError, which names the key but not the line.
Case runtime_kb_case(const Value& object, int64_t line, const Request& chip, Sought sought);

// Each decimal digit of this value picks a part of MatMulV3's kernel, and 0 and 1 are the Matmul API's usual loop.
inline constexpr std::string_view kTilingEnable = "tilingEnable";
// Throws InputError.
void read_kernel_choice(const Value& tiling_enable, Case& row);

// Gives `soc` and `cores` for a path that ends in <Soc>_<cores>_AiCore_<Op>_runtime_kb.json, and nothing for others.
Request runtime_kb_chip(std::string_view path);

}  // namespace tilingcalc
