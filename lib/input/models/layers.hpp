// The matmuls that one device runs in a forward pass of a model, as vLLM fuses and splits them.
#pragma once

#include <string_view>
#include <vector>

#include "tilingcalc/input/models/model_config.hpp"
#include "tilingcalc/input/models/model_options.hpp"

namespace tilingcalc {

// Which of the model's blocks have a layer. The head runs once, after them all.
enum class Blocks : uint8_t { all, dense, with_experts, head };
// Which size of a weight is divided among the devices.
enum class Split : uint8_t { none, n, k };

struct Layer {
  std::string_view name;
  Blocks blocks = Blocks::all;
  Split split = Split::none;
  int64_t n = 0, k = 0;
  // Its names within a block of a checkpoint, parted by spaces. It is empty for a layer that is never quantised.
  std::string_view modules;
  bool bias = false;
  // A fused layer's N holds several weights, and each is a multiple of this.
  int64_t n_part = n;
  // The experts on this device, or the heads that each have a weight of their own.
  int64_t groups = 0, batch = 0;
  bool prefers_float32 = false;
};

// Says which size cannot be divided among these devices. It is empty when all can.
std::string split_obstacle(const ModelConfig& model, int64_t tp, int64_t ep);
// The split must have no obstacle.
std::vector<Layer> layers_of(const ModelConfig& model, int64_t tp, int64_t ep, Phase phase);

}  // namespace tilingcalc
