// Tilings as JSON: our records, flat objects, TBE results and runtime_kb lines.

#include "tilings.hpp"

void tilingcalc::fuzz::take_input(const std::string& input) { read_and_check(input, InputFormat::json); }
