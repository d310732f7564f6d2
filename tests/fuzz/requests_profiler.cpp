// The profiler's tables.

#include "requests.hpp"

void tilingcalc::fuzz::take_input(const std::string& input) { read_and_sweep(input, InputFormat::profiler); }
