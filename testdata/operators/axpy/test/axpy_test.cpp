// A unit test of a tiling function, with neither CANN nor an NPU.
#include "tilingcalc/op/launch.hpp"
#include "tilingcalc/platform/catalogue.hpp"

int main() {
  using namespace tilingcalc;
  const TensorDescription x = plain_tensor("x", Dtype::float16, {8, 8000});
  const OpDescription op{.type = "Axpy", .inputs = {{x}, {x}}, .outputs = {{x}}, .attributes = {{"alpha", 2.0F}}};
  const LaunchResult result = launch(op, chip_named("ascend910b3").profile);
  return result.ok() && result.set.block_dim == 40U ? 0 : 1;
}
