// The lists and ranges of a sweep's flags.

#include "harness.hpp"
#include "tilingcalc/input/requests/sweep_axes.hpp"

void tilingcalc::fuzz::take_input(const std::string& input) {
  for (const Key key : {Key::m, Key::ub_size, Key::dtype, Key::trans_a, Key::layout_a, Key::soc}) {
    allow_input_error([&] {
      std::vector axes{parse_axis(key, input)};
      if (arrange_axes(axes) <= 100) for_each_combination({}, axes, [&](const Request& request) { request.text(key); });
    });
  }
}
