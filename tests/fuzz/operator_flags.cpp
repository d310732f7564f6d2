// What `run --source` reads: tensors and attributes in one word each, and the compiler's list of the files it read.

#include "harness.hpp"
#include "tilingcalc/op/node.hpp"
#include "tilingcalc/op/tensor_text.hpp"
#include "tilingcalc/runner/objects.hpp"

void tilingcalc::fuzz::take_input(const std::string& input) {
  prerequisites_in(input);
  allow_input_error([&] { to_value(parse_named_attribute(input).value); });
  const Port port = parse_port(input, [](std::string_view word) { return std::ssize(word); });
  for (const TensorDescription& tensor : port) tensor_text(tensor);
  const TensorSlots with_their_values({port});
}
