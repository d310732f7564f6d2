// Operator descriptions, as `run` reads them.

#include "harness.hpp"
#include "tilingcalc/input/op_descriptions.hpp"
#include "tilingcalc/op/matmul_description.hpp"
#include "tilingcalc/op/node.hpp"

void tilingcalc::fuzz::take_input(const std::string& input) {
  for (const PlacedDescription& placed : read_descriptions(input, "input")) {
    allow_input_error([&] { const TensorSlots with_their_values(placed.op.inputs); });
    tile(read_matmul(placed.op).request);
  }
}
