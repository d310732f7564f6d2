// Requests in whatever format the content shows: mostly tables of keys, and JSON lines.

#include "requests.hpp"

void tilingcalc::fuzz::take_input(const std::string& input) { read_and_sweep(input, InputFormat::any); }
