// The test kit's tables, with their Python literals.

#include "requests.hpp"

void tilingcalc::fuzz::take_input(const std::string& input) { read_and_sweep(input, InputFormat::test_kit); }
