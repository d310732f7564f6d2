// The sizes that decide a language model's matmuls, from its Hugging Face config.json.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tilingcalc/core/value.hpp"

namespace tilingcalc {

// A size keeps its key, so that a refusal can name it.
struct ConfigSize {
  std::string key;
  int64_t value = 0;
};

// Multi-head latent attention (MLA) keeps keys and values, and maybe queries, compressed to these ranks.
struct LatentAttention {
  int64_t query_rank = 0, kv_rank = 0, nope_dim = 0, rope_dim = 0, value_dim = 0;
};

struct ModelConfig {
  int64_t hidden = 0, head_dim = 0;
  ConfigSize heads, kv_heads, mlp_width, vocabulary;
  // Its kv_rank is 0 in a model with plain attention.
  LatentAttention latent;
  bool qkv_bias = false, output_bias = false, mlp_bias = false;

  // For each of the model's blocks, whether it has experts in place of one MLP.
  std::vector<bool> has_experts;
  ConfigSize experts, expert_width, shared_width;
  int64_t experts_per_token = 0;
  bool has_shared_gate = false, has_float32_router = false, needs_expert_per_device = false;

  bool has_vision_tower = false;
  std::string dtype_key, dtype, quantization_key = "quantization_config";
  Value quantization;
};

inline constexpr std::string_view kModelIsForSweep =
    "this is a model's config.json; `tilingcalc sweep` writes its matmuls, with --tokens and -o csv";

bool is_model_config(const Value& object);
// Throws InputError, which names the key.
ModelConfig read_model_config(const Value& file);

}  // namespace tilingcalc
