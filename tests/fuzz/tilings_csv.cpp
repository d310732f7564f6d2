// Tilings as CSV.

#include "tilings.hpp"

void tilingcalc::fuzz::take_input(const std::string& input) { read_and_check(input, InputFormat::keyed_table); }
