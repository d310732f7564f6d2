#include "support/catch.hpp"
#include "support/shell.hpp"

using namespace tilingcalc::test;

TEST_CASE("a model is totalled, drawn, compared and exported", "[model]") {
  const Scratch scratch;
  const std::string model = " " + source_path("testdata/models/latent_moe") + " --soc 910b3 --quant w8a8";
  const Outcome rows = scratch.run("tilingcalc sweep" + model + " --tp 4,8 --tokens 2,9 --fields layer,m -o csv");
  CHECK(rows.status == 0);
  CHECK_THAT(rows.out, has("experts_down,72"));
  CHECK_THAT(rows.err, has("total on Ascend910B3, tp 8, tokens 9: an estimated") && has("leave out attention") &&
                           !has("warning"));
  CHECK_THAT(scratch.run("tilingcalc sweep" + model + " --tp 8 --tokens 2 -o html").out,
             has("k_absorb, tokens 2: ") && has("best change"));

  scratch.run("for tp in 4 8; do tilingcalc sweep" + model + " --tp $tp --tokens 2 -o csv --out $tp.csv; done");
  CHECK_THAT(scratch.run("tilingcalc diff 4.csv 8.csv --ignore tp").out, has("2 same, 11 changed, 0 removed"));

  const Outcome header = scratch.run("tilingcalc export" + model + " --tp 8 --tokens 1:2");
  CHECK(header.status == 0);
  CHECK_THAT(header.out, has("q_b_proj(") && !has("experts_down("));
  CHECK_THAT(header.err, has("k_absorb, v_absorb, experts_gate_up, experts_down"));
}

TEST_CASE("a checkpoint from ModelSlim is not taken for unquantised", "[model]") {
  const Scratch scratch;
  scratch.write("config.json", file_text(source_path("testdata/models/dense/config.json")));
  scratch.write("quant_model_description.json", "{}");
  const Outcome outcome = scratch.run("tilingcalc sweep . --tokens 1");
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, has("give --quant"));
}

TEST_CASE("each variant of a layer that is not quantised throughout gets a function", "[model]") {
  const Outcome header = shell(
      R"(jq '.quantization_config = {quant_method: "compressed-tensors", ignore: ["re:.*layers.0.mlp.*"],
           config_groups: {g: {targets: ["Linear"], weights: {num_bits: 8, type: "int", strategy: "channel"}}}}' \
         $TESTDATA/models/dense/config.json > config.json; tilingcalc export config.json --soc 910b3 --tokens 1:2)");
  CAPTURE(header.err);
  CHECK(header.status == 0);
  CHECK_THAT(header.out, has("bool down_proj_w8a16(") && has("bool down_proj_w16a16(") && has("bool o_proj("));
}
