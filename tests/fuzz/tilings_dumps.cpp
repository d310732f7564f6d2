// Logs, C++, our table, dumps as text and raw bytes, and telling the forms apart.

#include "tilings.hpp"

void tilingcalc::fuzz::take_input(const std::string& input) { read_and_check(input, InputFormat::any); }
