// The values of flags: request keys, lists and ranges, edits, offsets and percentages.

#include "harness.hpp"
#include "tilingcalc/input/requests/sweep_axes.hpp"
#include "tilingcalc/matmul/check/edit.hpp"
#include "tilingcalc/report/diff.hpp"

void tilingcalc::fuzz::take_input(const std::string& input) {
  allow_input_error([&] { parse_edits(input); });
  allow_input_error([&] { parse_offset(input); });
  allow_input_error([&] { parse_percentage(input); });
  for (const Key key : {Key::m, Key::l1_size, Key::dtype, Key::layout_a}) {
    allow_input_error([&] {
      std::vector axes{parse_axis(key, input)};
      arrange_axes(axes);
    });
  }
  tile(parse_request(input));
}
