// What `run --source` reads: tensors and attributes, in one word each.

#include "harness.hpp"
#include "tilingcalc/op/node.hpp"
#include "tilingcalc/op/tensor_text.hpp"

void tilingcalc::fuzz::take_input(const std::string& input) {
  allow_input_error([&] { to_value(parse_named_attribute(input).value); });
  const Port port = parse_port(input, [](std::string_view word) { return std::ssize(word); });
  for (const TensorDescription& tensor : port) tensor_text(tensor);
  const TensorSlots with_their_values({port});
}
