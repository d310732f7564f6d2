// The values of flags: request keys, edits, offsets and percentages.

#include "harness.hpp"
#include "tilingcalc/matmul/review/edit.hpp"
#include "tilingcalc/report/diff/diff.hpp"

void tilingcalc::fuzz::take_input(const std::string& input) {
  allow_input_error([&] { parse_edits(input); });
  allow_input_error([&] { parse_offset(input); });
  allow_input_error([&] { parse_percentage(input); });
  tile(parse_request(input));
}
