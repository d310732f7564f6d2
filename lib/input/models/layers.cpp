#include "tilingcalc/input/models/layers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/arithmetic.hpp"

namespace tilingcalc {
namespace {

// vLLM pads the vocabulary to this before it divides it.
constexpr int64_t kVocabularyUnit = 64;
constexpr std::string_view kOutputModules = "self_attn.o_proj self_attention.dense";

void add_attention(const ModelConfig& model, int64_t tp, std::vector<Layer>& layers) {
  // With more devices than KV heads, each device holds a copy of one.
  const int64_t queries = model.heads.value / tp * model.head_dim,
                keys = std::max<int64_t>(1, model.kv_heads.value / tp) * model.head_dim;
  layers.push_back({"qkv_proj", Blocks::all, Split::n, queries + 2 * keys, model.hidden,
                    "self_attn.q_proj self_attn.qkv_proj self_attention.query_key_value", model.qkv_bias, keys});
  layers.push_back({"o_proj", Blocks::all, Split::k, model.hidden, queries, kOutputModules, model.output_bias});
}

void add_latent_attention(const ModelConfig& model, int64_t tp, Phase phase, std::vector<Layer>& layers) {
  const auto& [query_rank, kv_rank, nope_dim, rope_dim, value_dim] = model.latent;
  const int64_t heads = model.heads.value / tp, queries = heads * (nope_dim + rope_dim), hidden = model.hidden;
  if (query_rank > 0) {
    layers.push_back(
        {"qkv_a_proj", Blocks::all, Split::none, query_rank + kv_rank + rope_dim, hidden, "self_attn.q_a_proj"});
    layers.push_back({"q_b_proj", Blocks::all, Split::n, queries, query_rank, "self_attn.q_b_proj"});
  } else {
    layers.push_back({"q_proj", Blocks::all, Split::n, queries, hidden, "self_attn.q_proj"});
    layers.push_back(
        {"kv_a_proj", Blocks::all, Split::none, kv_rank + rope_dim, hidden, "self_attn.kv_a_proj_with_mqa"});
  }
  if (phase == Phase::prefill) {
    layers.push_back({"kv_b_proj", Blocks::all, Split::n, heads * (nope_dim + value_dim), kv_rank});
  } else {
    // A decode step applies the two halves of kv_b_proj's weight to the query and to the output.
    layers.push_back({.name = "k_absorb", .n = kv_rank, .k = nope_dim, .batch = heads});
    layers.push_back({.name = "v_absorb", .n = value_dim, .k = kv_rank, .batch = heads});
  }
  layers.push_back({"o_proj", Blocks::all, Split::k, hidden, heads * value_dim, kOutputModules});
}

void add_experts(const ModelConfig& model, int64_t tp, int64_t ep, std::vector<Layer>& layers) {
  constexpr Blocks kBlocks = Blocks::with_experts;
  const int64_t hidden = model.hidden, groups = model.experts.value / ep, shared = model.shared_width.value / tp;
  const int64_t width = model.expert_width.value / (ep > 1 ? 1 : tp);
  layers.push_back({.name = "router",
                    .blocks = kBlocks,
                    .n = model.experts.value,
                    .k = hidden,
                    .prefers_float32 = model.has_float32_router});
  layers.push_back({"experts_gate_up", kBlocks, Split::n, 2 * width, hidden,
                    "mlp.experts.0.gate_proj block_sparse_moe.experts.0.w1", false, width, groups});
  layers.push_back({"experts_down", kBlocks, Split::k, hidden, width,
                    "mlp.experts.0.down_proj block_sparse_moe.experts.0.w2", false, hidden, groups});
  if (shared == 0) return;
  layers.push_back({"shared_gate_up", kBlocks, Split::n, 2 * shared, hidden,
                    "mlp.shared_experts.gate_proj mlp.shared_expert.gate_proj", false, shared});
  layers.push_back(
      {"shared_down", kBlocks, Split::k, hidden, shared, "mlp.shared_experts.down_proj mlp.shared_expert.down_proj"});
  if (model.has_shared_gate) layers.push_back({"shared_gate", kBlocks, Split::none, 1, hidden});
}

}  // namespace

std::string split_obstacle(const ModelConfig& model, int64_t tp, int64_t ep) {
  const ConfigSize vocabulary{model.vocabulary.key + ", padded to", round_up(model.vocabulary.value, kVocabularyUnit)};
  const bool copies_kv_heads = model.kv_heads.value > 0 && tp % model.kv_heads.value == 0;
  for (const ConfigSize& size : {model.heads, copies_kv_heads ? ConfigSize() : model.kv_heads, model.mlp_width,
                                 ep == 1 ? model.expert_width : ConfigSize(), model.shared_width, vocabulary}) {
    if (size.value % tp != 0) return fmt::format("--tp {} does not divide {} {}", tp, size.key, size.value);
  }
  const ConfigSize& experts = model.experts;
  if (model.needs_expert_per_device && tp > experts.value)
    return fmt::format("--tp {} exceeds {} {}", tp, experts.key, experts.value);
  if (ep == 1) return "";
  if (experts.value == 0) return fmt::format("--ep {} needs experts, and this model has none", ep);
  if (experts.value % ep != 0) return fmt::format("--ep {} does not divide {} {}", ep, experts.key, experts.value);
  return ep % tp == 0 ? "" : fmt::format("--ep {} is not a multiple of --tp {}", ep, tp);
}

std::vector<Layer> layers_of(const ModelConfig& model, int64_t tp, int64_t ep, Phase phase) {
  std::vector<Layer> layers;
  model.latent.kv_rank > 0 ? add_latent_attention(model, tp, phase, layers) : add_attention(model, tp, layers);
  if (const int64_t width = model.mlp_width.value / tp; width > 0) {
    layers.push_back({"gate_up_proj", Blocks::dense, Split::n, 2 * width, model.hidden,
                      "mlp.gate_proj mlp.gate_up_proj mlp.dense_h_to_4h", model.mlp_bias, width});
    layers.push_back(
        {"down_proj", Blocks::dense, Split::k, model.hidden, width, "mlp.down_proj mlp.dense_4h_to_h", model.mlp_bias});
  }
  if (std::ranges::count(model.has_experts, true) != 0) add_experts(model, tp, ep, layers);
  layers.push_back(
      {"lm_head", Blocks::head, Split::n, round_up(model.vocabulary.value, kVocabularyUnit) / tp, model.hidden});
  return layers;
}

}  // namespace tilingcalc
