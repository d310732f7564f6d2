// Requests, earlier results and operator descriptions as JSON.

#include "requests.hpp"

void tilingcalc::fuzz::take_input(const std::string& input) { read_and_sweep(input, InputFormat::json); }
