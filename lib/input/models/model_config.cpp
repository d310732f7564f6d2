#include "tilingcalc/input/models/model_config.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

// These are far above any real model, and keep every product of sizes within 64 bits.
constexpr int64_t kLargestConfigSize = 1 << 24, kMostBlocks = 1000;

enum class Experts : uint8_t { none, mixtral, qwen, deepseek };
enum class QkvBias : uint8_t { never, always, by_key };

struct ModelFamily {
  // The values of `model_type`, parted by spaces.
  std::string_view types;
  QkvBias qkv_bias;
  Experts experts = Experts::none;
  bool has_latent_attention = false;
};

constexpr auto kModelFamilies = std::to_array<ModelFamily>({
    {"llama mistral qwen3 qwen3_vl_text glm4 chatglm", QkvBias::by_key},
    {"qwen2 qwen2_vl qwen2_5_vl qwen2_vl_text qwen2_5_vl_text", QkvBias::always},
    {"mixtral", QkvBias::never, Experts::mixtral},
    {"qwen2_moe", QkvBias::always, Experts::qwen},
    {"qwen3_moe qwen3_vl_moe_text", QkvBias::by_key, Experts::qwen},
    {"glm4_moe", QkvBias::by_key, Experts::deepseek},
    {"deepseek_v2 deepseek_v3 kimi_k2", QkvBias::never, Experts::deepseek, true},
});

// Many other models have the same keys but other layers, so a type that is not listed is never guessed at.
const ModelFamily& family_of(const std::string& type) {
  std::vector<std::string> known;
  for (const ModelFamily& family : kModelFamilies) {
    for (const std::string_view name : split(family.types, ' ')) {
      if (name == lower_case(type)) return family;
      known.emplace_back(name);
    }
  }
  throw InputError(
      fmt::format("model_type is {}, so the layers are not known; {}list the matmuls in a table. Known are {}",
                  type.empty() ? "missing" : in_quotes(type), type.empty() ? "add it, or " : "", join(known)));
}

struct ConfigKeys {
  const Value& object;

  std::string text(const std::string& key) const {
    return at_place(key, [&] { return object[key].as_text(); });
  }
  bool is_on(const std::string& key) const {
    return object.has(key) && at_place(key, [&] { return object[key].as_bool(); });
  }
  int64_t number_or(const std::string& key, int64_t fallback, int64_t least = 1,
                    int64_t most = kLargestConfigSize) const {
    return object.has(key) ? at_place(key, [&] { return object[key].as_integer(least, most); }) : fallback;
  }
  ConfigSize size(const std::string& key, int64_t most = kLargestConfigSize) const {
    if (!object.has(key)) throw InputError(key + " is missing; add it, as no size is guessed");
    return {key, number_or(key, 0, 1, most)};
  }
};

void read_attention(const ConfigKeys& keys, const ModelFamily& family, const std::string& type, ModelConfig& model) {
  model.heads = keys.size("num_attention_heads");
  if (family.has_latent_attention) {
    model.latent = {keys.number_or("q_lora_rank", 0, 0), keys.size("kv_lora_rank").value,
                    keys.size("qk_nope_head_dim").value, keys.size("qk_rope_head_dim").value,
                    keys.size("v_head_dim").value};
    return;
  }
  model.kv_heads = keys.is_on("multi_query_attention")
                       ? keys.size("multi_query_group_num")
                       : ConfigSize{"num_key_value_heads", keys.number_or("num_key_value_heads", model.heads.value)};
  model.head_dim =
      keys.number_or("head_dim", model.hidden % model.heads.value == 0 ? model.hidden / model.heads.value : 0);
  if (model.head_dim == 0) {
    throw InputError(fmt::format("num_attention_heads {} does not divide hidden_size {}; add head_dim",
                                 model.heads.value, model.hidden));
  }
  const bool is_everywhere = keys.is_on("add_bias_linear"), is_llama = type == "llama";
  const bool is_asked = is_everywhere || keys.is_on("attention_bias") || keys.is_on("add_qkv_bias");
  model.qkv_bias = family.qkv_bias == QkvBias::always || (family.qkv_bias == QkvBias::by_key && is_asked);
  model.output_bias = is_everywhere || (is_llama && is_asked);
  model.mlp_bias = is_everywhere || (is_llama && keys.is_on("mlp_bias"));
}

void read_experts(const ConfigKeys& keys, Experts kind, ModelConfig& model) {
  const bool is_mixtral = kind == Experts::mixtral, is_qwen = kind == Experts::qwen;
  // Later files of Qwen's use Mixtral's key.
  const bool is_local =
      is_mixtral || (is_qwen && keys.text("num_experts").empty() && !keys.text("num_local_experts").empty());
  model.experts = keys.size(is_local ? "num_local_experts" : is_qwen ? "num_experts" : "n_routed_experts");
  model.expert_width = keys.size(is_mixtral ? "intermediate_size" : "moe_intermediate_size");
  model.experts_per_token = keys.size("num_experts_per_tok", model.experts.value).value;
  std::vector<bool>& has_experts = model.has_experts;
  if (is_mixtral) {
    has_experts.flip();
  } else if (is_qwen) {
    model.shared_width = {"shared_expert_intermediate_size", keys.number_or("shared_expert_intermediate_size", 0, 0)};
    model.has_shared_gate = model.shared_width.value > 0 && lower_case(keys.text("model_type")) == "qwen2_moe";
    model.needs_expert_per_device = true;
    const Value& dense = keys.object["mlp_only_layers"];
    if (!dense.is_null()) at_place("mlp_only_layers", [&] { dense.as_list(); });
    const int64_t step = keys.number_or("decoder_sparse_step", 1);
    for (int64_t i = 0; i < std::ssize(has_experts); ++i)
      has_experts[i] = (i + 1) % step == 0 && std::ranges::count(dense.items(), Value(i)) == 0;
  } else {
    model.shared_width = {"moe_intermediate_size x n_shared_experts",
                          model.expert_width.value * keys.number_or("n_shared_experts", 0, 0)};
    model.has_float32_router = true;
    const int64_t first = keys.number_or("first_k_dense_replace", 0, 0), step = keys.number_or("moe_layer_freq", 1);
    for (int64_t i = first; i < std::ssize(has_experts); ++i) has_experts[i] = i % step == 0;
  }
}

}  // namespace

bool is_model_config(const Value& object) {
  if (object.has("m") || object.has("schema")) return false;
  const bool has_sizes = object.has("hidden_size") && object.has("num_attention_heads");
  return has_sizes || (object.has("model_type") && !object.has("op"));
}

ModelConfig read_model_config(const Value& file) {
  const ConfigKeys top{file}, keys{file["text_config"].is_object() ? file["text_config"] : file};
  const std::string type = (keys.text("model_type").empty() ? top : keys).text("model_type");
  const ModelFamily& family = family_of(type);
  const bool is_chatglm = lower_case(type) == "chatglm";

  ModelConfig model{.hidden = keys.size("hidden_size").value};
  model.vocabulary = keys.size(is_chatglm ? "padded_vocab_size" : "vocab_size");
  model.has_experts.resize(keys.size(is_chatglm ? "num_layers" : "num_hidden_layers", kMostBlocks).value);
  read_attention(keys, family, lower_case(type), model);
  if (family.experts != Experts::none) read_experts(keys, family.experts, model);
  if (std::ranges::count(model.has_experts, false) != 0)
    model.mlp_width = keys.size(is_chatglm ? "ffn_hidden_size" : "intermediate_size");

  model.has_vision_tower = file.has("vision_config");
  for (const ConfigKeys& source : {top, keys}) {
    for (const char* key : {"torch_dtype", "dtype"}) {
      if (source.text(key).empty()) continue;
      model.dtype_key = key;
      model.dtype = source.text(key);
    }
    // MindIE writes the first, and older versions of llm-compressor the second.
    for (const char* key : {"quantize", "compression_config", "quantization_config"}) {
      if (!source.object.has(key)) continue;
      model.quantization_key = key;
      model.quantization = source.object[key];
    }
  }
  return model;
}

}  // namespace tilingcalc
