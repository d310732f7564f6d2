
#include "support/catch.hpp"
#include "support/shell.hpp"
#include "support/text_file.hpp"
#include "tilingcalc/input/op_descriptions.hpp"
#include "tilingcalc/input/read_cases.hpp"

using namespace tilingcalc;

namespace {

// A small model, with more keys after the common ones.
std::string config(const std::string& type, const std::string& more = "") {
  return R"({"model_type": ")" + type + R"(", "torch_dtype": "bfloat16", "hidden_size": 1024, "intermediate_size": 3072,
      "num_hidden_layers": 6, "num_attention_heads": 8, "num_key_value_heads": 2, "vocab_size": 1000)" +
         more + "}";
}

std::string latent_moe() { return test::file_text(test::source_path("testdata/models/latent_moe/config.json")); }

struct Served {
  std::string tp = "1";
  int64_t ep = 1;
  Phase phase = Phase::decode;
  std::optional<Quant> quant;
  std::string soc = "910b3", dtype;
};

struct ModelLayers {
  std::vector<Case> cases;

  ModelLayers(const std::string& text, const Served& served = {}) {
    Reading reading{.source = "config.json", .take = [&](Case row) { cases.push_back(std::move(row)); }};
    reading.axes = {parse_axis(Key::soc, served.soc)};
    if (!served.dtype.empty()) reading.axes.push_back(parse_axis(Key::dtype, served.dtype));
    reading.model = {parse_axis(Key::m, "5"), parse_axis(Key::m, served.tp), served.ep, served.phase, served.quant};
    test::TextFile input(text);
    read_cases(input, reading);
  }

  // Gives the calls and these keys of each row of the layer: "6: 5 1536 1024".
  std::string of(const std::string& layer, const std::vector<Key>& keys = {Key::m, Key::n, Key::k}) const {
    std::string text;
    for (const Case& row : cases) {
      if (row.record.extras.find(extra::kLayer)->as_text() != layer) continue;
      text += (text.empty() ? "" : "; ") + row.record.extras.find(extra::kCalls)->as_text() + ":";
      for (const Key key : keys) text += " " + (row.record.request.has(key) ? row.record.request.text(key) : "-");
    }
    return text;
  }
};

const std::vector kTypes{Key::dtype_a, Key::dtype_b, Key::dtype_c, Key::format_b, Key::trans_b};

}  // namespace

TEST_CASE("a dense model's layers are split among the devices") {
  const ModelLayers layers(config("qwen2", R"(, "head_dim": 64)"), {.tp = "1,4"});
  // At tp 4, each device has a copy of one of the two KV heads.
  CHECK(layers.of("qkv_proj", {Key::n, Key::k, Key::bias}) == "6: 768 1024 1; 6: 256 1024 1");
  CHECK(layers.of("o_proj", {Key::n, Key::k, Key::bias}) == "6: 1024 512 -; 6: 1024 128 -");
  CHECK(layers.of("gate_up_proj") == "6: 5 6144 1024; 6: 5 1536 1024");
  CHECK(layers.of("down_proj") == "6: 5 1024 3072; 6: 5 1024 768");
  CHECK(layers.of("lm_head") == "1: 5 1024 1024; 1: 5 256 1024");
  CHECK(layers.cases.size() == 10);
  CHECK(ModelLayers(config("llama"), {.phase = Phase::prefill}).of("lm_head") == "1: 1 1024 1024");
  CHECK(ModelLayers(R"({"model_type": "any", "text_config": )" + config("qwen3_vl_text") + "}").of("qkv_proj") ==
        "6: 5 1536 1024");
}

TEST_CASE("experts are split, or spread whole") {
  const std::string qwen =
      config("qwen2_moe", R"(, "num_experts": 16, "num_experts_per_tok": 3, "moe_intermediate_size": 256,
      "shared_expert_intermediate_size": 512, "decoder_sparse_step": 2, "mlp_only_layers": [3])");
  const std::vector shape{Key::m, Key::n, Key::k, Key::groups, Key::trans_b};
  const ModelLayers split(qwen, {.tp = "2"}), spread(qwen, {.tp = "2", .ep = 4});
  CHECK(split.of("experts_gate_up", shape) == "2: 15 256 1024 16 0");
  CHECK(spread.of("experts_down", shape) == "2: 8 1024 256 4 0");
  CHECK(spread.of("shared_down") == "2: 5 1024 256");
  CHECK(split.of("shared_gate") == "2: 5 1 1024");
  CHECK(split.of("down_proj") == "4: 5 1024 1536");
}

TEST_CASE("latent attention differs between the phases") {
  const ModelLayers decode(latent_moe(), {.tp = "8", .quant = Quant::w8a8}),
      prefill(latent_moe(), {.tp = "8", .phase = Phase::prefill, .quant = Quant::w8a8});
  CHECK(decode.of("k_absorb", {Key::n, Key::k, Key::batch_b, Key::l2, Key::dtype_b}) == "50: 512 128 12 cold bfloat16");
  CHECK(decode.of("kv_b_proj").empty());
  CHECK(prefill.of("kv_b_proj") == "50: 5 3072 512");
  CHECK(prefill.of("v_absorb").empty());
  CHECK(decode.of("qkv_a_proj", kTypes) == "50: int8 int8 bfloat16 NZ 1");
  CHECK(decode.of("router", kTypes) == "48: float32 float32 float32 - 1");
  CHECK(decode.of("lm_head", kTypes) == "1: bfloat16 bfloat16 bfloat16 - 1");
}

TEST_CASE("a checkpoint's lists say which layers are quantised") {
  const ModelLayers layers(config("llama", R"(, "quantization_config": {"quant_method": "compressed-tensors",
      "ignore": ["re:.*layers\\.\\d\\.self_attn.*", "model.layers.1.mlp.down_proj"], "config_groups": {"a": {"targets": ["Linear"],
      "weights": {"num_bits": 8}, "input_activations": {"num_bits": 8, "strategy": "token"}}}})"));
  CHECK(layers.of("qkv_proj", {Key::dtype_b}) == "6: bfloat16");
  CHECK(layers.of("down_proj", {Key::dtype_b, Key::per_token}) == "5: int8 1; 1: bfloat16 -");
  CHECK(ModelLayers(config("llama"), {.soc = "910b3,310p3", .dtype = "fp16"}).of("o_proj", kTypes) ==
        "6: float16 float16 float16 - 1; 6: float16 float16 float16 NZ 1");
}

TEST_CASE("quantisation is read under each key that checkpoints use") {
  const auto types_with = [](const std::string& more) {
    return ModelLayers(config("llama", ", " + more)).of("o_proj", kTypes);
  };
  CHECK(types_with(R"("compression_config": {"quant_method": "gptq", "bits": 8})") == "6: bfloat16 int8 bfloat16 NZ 0");
  CHECK(types_with(R"("quantize": "W8A8")") == "6: int8 int8 bfloat16 NZ 1");
  CHECK_THROWS_WITH(types_with(R"("quantize": "w8a8sc")"), has("quantize: the scheme 'w8a8sc'") && has("give --quant"));
}

TEST_CASE("AWQ leaves out each module whose name holds one of its list, but for the router's") {
  const std::string awq = R"(, "num_local_experts": 8, "num_experts_per_tok": 2, "quantization_config": {"quant_method":
      "awq", "bits": 4, "group_size": 128, "modules_to_not_convert": ["model.layers.0.", "attn.o", "gate"]})";
  const ModelLayers layers(config("mixtral", awq));
  CHECK(layers.of("qkv_proj", {Key::dtype_b}) == "1: bfloat16; 5: int4");
  CHECK(layers.of("o_proj", {Key::dtype_b}) == "6: bfloat16");
  CHECK(layers.of("experts_gate_up", {Key::dtype_b}) == "1: bfloat16; 5: int4");
}

TEST_CASE("a W8A16 weight is not transposed") {
  CHECK(ModelLayers(config("llama"), {.quant = Quant::w8a16}).of("o_proj", kTypes) == "6: bfloat16 int8 bfloat16 NZ 0");
}

TEST_CASE("a model that cannot run is refused, with what would work") {
  CHECK_THROWS_WITH(ModelLayers(config("gpt_oss")), has("config.json: model_type is 'gpt_oss'") && has("llama"));
  CHECK_THROWS_WITH(ModelLayers(config("")), has("model_type is missing, so the layers are not known; add it"));
  CHECK_THROWS_WITH(read_descriptions(config("llama"), "config.json"), has("`tilingcalc sweep` writes its matmuls"));
  CHECK_THROWS_WITH(ModelLayers(config("llama"), {.tp = "2,3"}),
                    has("--tp 3 does not divide num_attention_heads 8; --tp can be 1, 2, 4 or 8"));
  CHECK_THROWS_WITH(ModelLayers(config("llama"), {.ep = 2}), has("needs experts"));
  CHECK_THROWS_WITH(ModelLayers(config("mixtral")), has("num_local_experts is missing"));
  CHECK_THROWS_WITH(ModelLayers(config("llama"), {.soc = "310p3"}),
                    has("torch_dtype is bfloat16") && has("give --dtype float16"));
  CHECK_THROWS_WITH(ModelLayers(latent_moe()), has("quant_method 'fp8'") && has("give --quant none") && has("w8a8"));
  CHECK_THROWS_WITH(ModelLayers(latent_moe(), {.tp = "4", .ep = 6}), has("n_routed_experts 256; --ep can be 1, 4, 8,"));
  CHECK_THROWS_WITH(ModelLayers(latent_moe(), {.tp = "32", .soc = "950"}), has("weight_block_size 128"));
  CHECK_THROWS_WITH(ModelLayers(config("llama", R"(, "quantization_config": {"quant_method": "gptq", "bits": 3})")),
                    has("bits is '3'"));
}
