#include "app/expect.hpp"

using namespace tilingcalc::test;

namespace {

std::string tensor(const std::string& shape, const std::string& more = "") {
  return R"({"type": "float16", "shape": )" + shape + more + "}";
}

std::string op(const std::string& type, const std::string& inputs, const std::string& more = "") {
  return R"({"op": ")" + type + R"(", "input_desc": [)" + inputs + "]" + more + "}";
}

Outcome run(const std::string& description, const std::string& flags = "") {
  const Scratch scratch;
  scratch.write("op.json", description);
  return scratch.run("tilingcalc run op.json --json " + flags);
}

}  // namespace

TEST_CASE("a description gives the same record as the flags") {
  const std::string by_flags =
      shell("tilingcalc matmul --m 512 --n 1024 --k 4096 --trans-b --bias --format-b nz --dtype-c fp16 --json").out;
  CHECK(shell("tilingcalc run $TESTDATA/descriptions/linear.json --json").out == by_flags);
  CHECK(shell("sed 's/, \"ori_shape\": [^]]*]//' $TESTDATA/descriptions/linear.json | tilingcalc run - --json").out ==
        by_flags);
}

TEST_CASE("transposes come from the attributes, and else from the flags") {
  const std::string inputs = tensor("[64, 32]") + "," + tensor("[48, 64]");
  const Outcome both =
      run(op("MatMulV3", inputs, R"(, "attr": [{"name": "transpose_x1", "type": "bool", "value": true}])"),
          "--trans-b --m 5");
  CHECK(json_at(both, "request.m") + " " + json_at(both, "request.n") + " " + json_at(both, "request.k") == "32 48 64");
}

TEST_CASE("an absent bias is written in several ways") {
  for (const char* absent : {"null", "{}", R"({"format": "RESERVED", "type": "UNDEFINED", "shape": []})"}) {
    CHECK(json_at(run(op("MatMulV2", tensor("[16, 32]") + "," + tensor("[32, 16]") + "," + absent)), "tiling.isBias") ==
          "0");
  }
}

TEST_CASE("a list gives a record for each, and the worst status") {
  const Outcome outcome = run("[" + op("MatMul", tensor("[16, 32]") + "," + tensor("[32, 16]")) + "," +
                                  op("MatMul", tensor("[16, 32]") + "," + tensor("[32, 12]")) + "]",
                              "--soc 310p");
  CHECK(outcome.status == 1);
  CHECK(json_at(outcome, "0.status") == "ok");
  CHECK(json_at(outcome, "1.status") == "failed");
}

TEST_CASE("batch dimensions broadcast") {
  const auto batches = [](const std::string& a, const std::string& b) {
    const Outcome outcome = run(op("BatchMatMulV2", tensor(a) + "," + tensor(b)));
    return json_at(outcome, "tiling.ALayoutInfoB") + " " + json_at(outcome, "tiling.BLayoutInfoB") + " " +
           json_at(outcome, "tiling.CLayoutInfoB");
  };
  CHECK(batches("[2, 3, 16, 32]", "[32, 16]") == "0 0 0");
  CHECK(json_at(run(op("BatchMatMulV2", tensor("[2, 3, 16, 32]") + "," + tensor("[32, 16]"))), "tiling.M") == "96");
  CHECK(batches("[3, 16, 32]", "[2, 3, 32, 16]") == "3 6 6");
  CHECK(batches("[2, 1, 16, 32]", "[1, 4, 32, 16]") == "8 8 8");
}

TEST_CASE("a bad description gets one clear line with its place") {
  const std::string a = tensor("[16, 32]") + ",\n", b = tensor("[32, 16]");
  for (const auto& [description, part] : std::initializer_list<std::pair<std::string, const char*>>{
           {op("MatMul", a + tensor("[48, 16]")),
            "op.json:1: K does not match: x1 [16, 32] gives 32 and x2 [48, 16] gives 48"},
           {op("MatMul", a + tensor("[32, -1]")), "dynamic"},
           {op("MatMul", a + tensor("[-2]")), "dynamic"},
           {op("MatMul", a + tensor("[32, 0]")), "each size is from 1"},
           {op("MatMul", a + tensor("[32, 4294967312]")), "each size is from 1 to 2147483647"},
           {op("MatMul", a + tensor("[32, 1.5]")), "op.json:2: input_desc[1].shape: '1.5' is not a whole number"},
           {op("MatMul", a + tensor("[32]")), "two dimensions"},
           {op("MatMul", a + tensor("[32, 16]", R"(, "fromat": "NZ")")), "'fromat' is close to format"},
           {op("MatMul", a + tensor("[32, 16]", R"(, "format": "NC1HWC0")")), "must be ND or FRACTAL_NZ"},
           {op("MatMul", a + tensor("[2, 1, 16, 16]", R"(, "format": "FRACTAL_NZ", "ori_shape": [32, 16])")),
            "stored as [1, 2, 16, 16]"},
           {op("MatMul", a + R"({"type": "fp17", "shape": [32, 16]})"), "input_desc[1].type: unknown dtype"},
           {op("MatMul", a + R"({"type": "fp16"})"), "`shape` is missing"},
           {op("MatMul", a + b + "," + tensor("[16, 16]")), "one row of N = 16"},
           {op("MatMul", a + b, R"(, "output_desc": [)" + tensor("[16, 32]") + "]"), "the inputs give [16, 16]"},
           {op("MatMul", a + b, R"(, "attr": {"transpose_xl": true})"), "did you mean transpose_x1"},
           {op("MatMul", b), "x2 is missing"},
           {op("BatchMatMul", tensor("[2, 16, 32]") + "," + tensor("[3, 32, 16]")), "do not broadcast"},
           {op("Conv2D", a + b), "--op matmul"},
           {"[]", "no operator"},
           {"[1]", "expected an object"},
           {"{\n\"op\"", "op.json:2: not valid JSON"}}) {
    CAPTURE(description);
    expect_bad_input(run(description), part);
  }
  CHECK(json_at(run(op("MyMatmul", a + b, R"(, "attr": {"alpha": 0.5})"), "--op matmul"), "status") == "ok");
}
