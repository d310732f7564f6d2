// Authors' operators, from the library of examples that the build makes. Expected bytes follow from the layout rules.
#include "app/expect.hpp"
#include "tilingcalc/core/hex.hpp"
#include "tilingcalc/core/tiling.hpp"

using namespace tilingcalc;
using namespace tilingcalc::test;

namespace {

std::string library() { return " --lib '" + build_path("tests/vendor/libexample_operators.so") + "' "; }
Outcome run_operator(const std::string& arguments) { return shell("tilingcalc run --json" + library() + arguments); }
Outcome faulty(const std::string& fault) {
  return run_operator("--op Faulty --input fp16:8 --soc 910b3 --attr fault=" + fault);
}

std::string hex(std::string spaced) {
  std::erase(spaced, ' ');
  return spaced;
}

// The 50 fields at a path of the output, as a kernel takes them.
std::string cube_hex(const Outcome& outcome, const std::string& path) {
  const Value fields = parse_json(json_at(outcome, path), "output");
  Tiling tiling;
  for (const Field field : kFields) tiling[field] = static_cast<int32_t>(fields.find(name_of(field))->as_integer());
  return to_hex(to_bytes(tiling));
}

void expect_clean(const Outcome& outcome) {
  CHECK(json_at(outcome, "findings") == "[]");
  CHECK(outcome.status == 0);
}

}  // namespace

TEST_CASE("a macro struct with a nested TCubeTiling") {
  const Outcome outcome = run_operator("$TESTDATA/operators/dense_relu/op.json");
  expect_clean(outcome);
  CHECK(json_at(outcome, "tiling_data") ==
        hex("0000803e 00000000" + cube_hex(outcome, "tiling") + "01 00000000000000"));
  CHECK(json_at(outcome, "tiling_fields.cube") == json_at(outcome, "tiling"));
  CHECK(json_at(outcome, "tiling_fields.slope") == "0.25");
  CHECK(json_at(outcome, "outputs.y") == "float32:256x384");
  CHECK(json_at(outcome, "workspace_sizes") == "[16777216]");
  CHECK_THAT(json_at(outcome, "notes"), has("may differ from CANN's"));
  const Outcome built_in = shell("tilingcalc matmul --m 256 --n 384 --k 512 --bias --cores 1 --json");
  CHECK(json_at(outcome, "tiling") == json_at(built_in, "tiling"));

  const Outcome by_flags = run_operator("--op dense_relu --input fp16:256x512 --input fp16:512x384");
  CHECK(json_at(by_flags, "tiling_key") + " " + json_at(by_flags, "tiling_fields.slope") == "1 0.01");
  CHECK(run_operator("--op DenseRelu --m 256 --n 384 --k 512").out == by_flags.out);
}

TEST_CASE("a plain struct") {
  const std::string call = "--op Axpy --input fp16:8x8000 --input fp16:8x8000 --attr alpha=2 --soc 910b3";
  const Outcome outcome = run_operator(call);
  expect_clean(outcome);
  CHECK(json_at(outcome, "tiling_data") == hex("2800 000000000000 4006000000000000 00000040 00000000"));
  CHECK(json_at(outcome, "block_dim") == "40");
  CHECK(json_at(outcome, "tiling_fields") == "null");
  CHECK(json_at(outcome, "outputs.z") == "float16:8x8000");
  CHECK(to_hex(shell("tilingcalc run -o bin" + library() + call).out) == json_at(outcome, "tiling_data"));
}

TEST_CASE("many cores, a fixed split and a buffer limit, in a plain struct") {
  const std::string call = "--op BlockedGemm --m 1024 --n 2048 --k 512 --soc 910b3";
  const Outcome outcome = run_operator(call);
  expect_clean(outcome);
  CHECK(json_at(outcome, "tiling_data").substr(16) == "80ff0300" + cube_hex(outcome, "tiling"));
  CHECK(json_at(outcome, "tiling.baseM") + " " + json_at(outcome, "tiling.baseN") == "128 128");
  CHECK(json_at(outcome, "request.l1_size") + " " + json_at(outcome, "request.cores") == "262016 20");
  CHECK(json_at(outcome, "schedule_mode") == "1");

  const Outcome edited = run_operator(call + " --attr base_k=512");
  CHECK(edited.status == 1);
  CHECK_THAT(json_at(edited, "findings"), has(R"("rule":"l0a")"));
  CHECK_THAT(json_at(edited, "notes"), has("at byte 12 was changed after GetTiling: baseK"));
}

TEST_CASE("TilingParse, with the compiled JSON") {
  const std::string call = "--op RowSum --input fp16:100x70000 --soc 910b3 --attr axis=";
  const Outcome outcome = run_operator(call + "1");
  expect_clean(outcome);
  CHECK(json_at(outcome, "tiling_data") == hex("03000000 00000000 7011010000000000 c0bf0000 00000000"));
  CHECK(json_at(outcome, "block_dim") == "34");
  CHECK(json_at(run_operator(call + R"(1 --compiled-json '{"fast_math": 1}')"), "tiling_key") ==
        "10000000000000000021");

  const Outcome refused = run_operator(call + "2");
  CHECK(refused.status == 1);
  CHECK(json_at(refused, "findings.0.message") ==
        "the tiling function returned GRAPH_PARAM_INVALID: axis 2 is outside [100, 70000]");
  CHECK_THAT(refused.err, has("[ERROR] RowSum: axis 2 is outside [100, 70000]"));
  expect_bad_input(run_operator("--op RowSum --input bf16:8x8 --attr axis=0 --soc 310p"), "must be float16 or float32");
}

TEST_CASE("dynamic, optional and value-dependent inputs, and list attributes") {
  const Outcome outcome = run_operator("$TESTDATA/operators/padded_concat/op.json --attr order=-2,0");
  expect_clean(outcome);
  CHECK(json_at(outcome, "tiling_data") ==
        hex("00 00 0a0014001e000000 000000000000 0300 0500 01 000000 0000003f00000040 fe 00000000000000"));
  CHECK(json_at(outcome, "tiling_fields") ==
        R"({"hasFill":0,"lengths":[10,20,30,0],"padding":{"before":3,"after":5,"repeatsEdge":true},)"
        R"("gains":[0.5,2.0],"firstOrder":-2})");
  CHECK(json_at(outcome, "outputs.y") == "float16:68");
}

TEST_CASE("a template key") {
  const Outcome outcome = run_operator("--op TiledCopy --input bf16:200");
  expect_clean(outcome);
  CHECK(json_at(outcome, "tiling_key") == std::to_string(27 + (2 << 8) + (1 << 12)));
  CHECK(json_at(outcome, "tiling_data") == hex("0800 03000000"));
}

TEST_CASE("every common name links and behaves") {
  const Outcome outcome = run_operator("--op EveryName --input x=fp16:32x64 --input rest=fp32:1 --soc 910b3");
  expect_clean(outcome);
  CHECK(outcome.err.empty());
  CHECK(json_at(outcome, "tiling_key") == std::to_string(0x04'07'02'01));
  CHECK(json_at(outcome, "workspace_sizes") == "[4831838208]");
  CHECK(json_at(outcome, "local_memory_size") + json_at(outcome, "need_atomic") + json_at(outcome, "simt_block_dim") ==
        "4096true[8,2,1]");
}

TEST_CASE("several tilings are each checked against their own request") {
  const Outcome sound = faulty("none");
  expect_clean(sound);
  CHECK(sound.err == "about to try: none\n");
  CHECK(json_at(sound, "tiling") == "null");
  CHECK(cube_hex(sound, "tilings.0") + cube_hex(sound, "tilings.1") == json_at(sound, "tiling_data"));
  const Outcome edited = faulty("edit");
  CHECK(edited.status == 1);
  CHECK_THAT(json_at(edited, "findings.0.message"), has("first: "));
}

TEST_CASE("a record with several tilings keeps its verdict in check, unless one was edited") {
  for (const std::string format : {"jsonl", "csv"}) {
    const std::string record = "tilingcalc run --op Faulty --input fp16:8 --soc 910b3 -o " + format + library();
    CHECK(shell(record + "| tilingcalc check -").status == 0);
    CHECK(shell(record + "| tilingcalc check - --offset all --dtype fp16").status == 0);
    CHECK(shell(record + R"(| sed -E 's/(baseK"+:)64/\1128/' | tilingcalc check -)").status == 1);
  }
}

TEST_CASE("a launch that cannot run is an error, and one that runs is at most a warning") {
  for (const auto& [fault, message] : {std::pair{"zero", "block dim is 0"},
                                       {"size", "size was never set"},
                                       {"workspace --mode mix", "mix mode needs a system workspace of 16777216 bytes"},
                                       {"ignore", "GetTiling returned -1"}}) {
    const Outcome outcome = faulty(fault);
    CHECK(outcome.status == 1);
    CHECK_THAT(json_at(outcome, "findings.0.message"), has(message));
    CHECK(faulty(std::string(fault) + " -o bin").out.empty());
  }
  for (const auto& [fault, message] : {std::pair{"cores", "block dim 24 is beyond the 20 cube cores of Ascend910B3"},
                                       {"workspace", "system workspace of 16777216 bytes"},
                                       {"attr", "('from') has type int, but was read as float"}}) {
    const Outcome outcome = faulty(fault);
    CHECK(outcome.status == 0);
    CHECK_THAT(json_at(outcome, "findings.0.message"), has(message));
    CHECK(faulty(std::string(fault) + " --strict").status == 1);
  }
}

TEST_CASE("code that does not return gives a failed record with the cause") {
  for (const auto& [fault, message] : {std::pair{"null", "crashed with SIGSEGV"},
                                       {"abort", "aborted"},
                                       {"exit", "called exit with status 0"},
                                       {"throw", "threw std::out_of_range: no such block"},
                                       {"loop --timeout 2", "timed out after 2 s"},
                                       {"fail", "returned GRAPH_FAILED"}}) {
    const Outcome outcome = faulty(fault);
    CHECK(outcome.status == 1);
    CHECK(json_at(outcome, "status") + " " + json_at(outcome, "inputs.x") == "failed float16:8");
    CHECK_THAT(json_at(outcome, "findings.0.message"), has(std::string("the tiling function ") + message));
    CHECK_THAT(outcome.err, has("about to try"));
  }
}

TEST_CASE("a call that does not suit the code is bad input") {
  expect_bad_input(run_operator("--input fp16:8"), "choose with --op: Axpy, BlockedGemm");
  expect_bad_input(run_operator("--op Conv --input fp16:8"), "no tiling function for 'Conv'");
  expect_bad_input(run_operator("--op Axpy --input fp16:8 --input fp16:8 --input fp16:8"), "the operator has 2: x, y");
  expect_bad_input(run_operator("--op Axpy --input fp16:8xq"), "--input: 'q' is not a size");
  expect_bad_input(run_operator("--op Axpy --timeout 0"), "--timeout");
  expect_bad_input(run_operator(R"(- <<< '{"op": "TiledCopy", "input_desc": [{"type": "half", "shape": [-1]}]}')"),
                   ":1: input 0 has the dynamic size -1");
  expect_bad_input(shell("tilingcalc run --input fp16:8"), "give --source or --lib");
  expect_bad_input(shell("tilingcalc run $TESTDATA/operators/dense_relu/op.json"), "give its code with --source");
}

TEST_CASE("records of an operator are compared field by field") {
  const std::string call = "tilingcalc run --json --op Axpy --input fp16:4096 --input fp16:4096" + library();
  CHECK(shell(call + "> a; " + call + "> b; tilingcalc diff a b").status == 0);
  const std::string sum = "tilingcalc run --json --op RowSum --input fp16:100x70000 --attr axis=1" + library();
  const Outcome changed =
      shell(sum + "> a; " + sum + R"(--compiled-json '{"vars": {"ub_size": 65792}}' > b; tilingcalc diff a b)");
  CHECK(changed.status == 1);
  CHECK_THAT(changed.out, has("tiling_fields.tileLength"));
}
