// The loop of `-o cann` and `--answers`. The build makes the program `ask`, with our library in the place of CANN.
#include "app/expect.hpp"
#include "tilingcalc/core/tiling.hpp"

namespace tilingcalc::test {
namespace {

std::string blocked_gemm() {
  return " --lib '" + build_path("tests/vendor/libexample_operators.so") + "' --op BlockedGemm --n 2048 --k 512 ";
}

// One of CANN's answers (asc-devkit 9.1.0) as a CSV row, and the flags of its request.
constexpr const char* kCannRequest = " --soc 910b1 --m 1024 --n 256 --k 1792 --dtype bf16 --trans-b ";
std::string cann_row(const std::string& returned, int depth_a1 = 2) {
  std::string header = "soc,m,n,k,dtype,trans_b,cann_return", row = "910b1,1024,256,1792,bf16,1," + returned;
  const Tiling tiling{.usedCoreNum = 22,
                      .M = 1024,
                      .N = 256,
                      .Ka = 1792,
                      .Kb = 1792,
                      .singleCoreM = 94,
                      .singleCoreN = 128,
                      .singleCoreK = 1792,
                      .baseM = 96,
                      .baseN = 128,
                      .baseK = 128,
                      .depthA1 = depth_a1,
                      .depthB1 = 14,
                      .stepM = 1,
                      .stepN = 1,
                      .shareL1Size = 507904,
                      .shareL0CSize = 49152,
                      .batchM = 1,
                      .batchN = 1,
                      .singleBatchM = 1,
                      .singleBatchN = 1,
                      .stepKa = 1,
                      .stepKb = 14,
                      .dbL0A = 2,
                      .dbL0B = 2,
                      .dbL0C = 1};
  for (const Field field : kFields) {
    header += ",tiling." + std::string(name_of(field));
    row += "," + std::to_string(tiling[field]);
  }
  return header + "\n" + row + "\n";
}

}  // namespace

TEST_CASE("an operator gets the answers that its own program recorded", "[answers]") {
  const Scratch scratch;
  REQUIRE(scratch.run("'" + build_path("tests/vendor/ask") + "' > cann.jsonl").status == 0);
  CHECK(scratch.run("wc -l < cann.jsonl").out == "4\n");
  CHECK(scratch.run("tilingcalc check cann.jsonl && tilingcalc explain cann.jsonl").status == 0);
  CHECK(scratch.run("tilingcalc sweep cann.jsonl -o jsonl | tilingcalc diff - cann.jsonl").status == 0);

  const std::string run = "tilingcalc run --json --soc 910b3" + blocked_gemm();
  const Outcome ours = scratch.run(run + "--m 512"), recorded = scratch.run(run + "--m 512 --answers cann.jsonl");
  CHECK(json_at(recorded, "tiling_data") == json_at(ours, "tiling_data"));
  CHECK(json_at(recorded, "tiled_by") + " " + json_at(ours, "tiled_by") == "cann null");
  expect_bad_input(scratch.run(run + "--m 640 --answers cann.jsonl"), "add -o cann");
  CHECK_THAT(scratch.run(run + "--m 640 --answers cann.jsonl -o cann").out, has("tiler.SetShape(640, 2048, 512);"));

  // What is recorded is what the operator gets, and it is reviewed.
  const auto edited = [&](const std::string& edit) {
    return scratch.run("sed -E '" + edit + "' cann.jsonl > edited.jsonl; " + run + "--m 512 --answers edited.jsonl");
  };
  const Outcome broken = edited(R"(s/"baseK":[0-9]+/"baseK":1024/)");
  CHECK(json_at(broken, "tiling.baseK") + " " + json_at(broken, "status") == "1024 failed");
  CHECK_THAT(json_at(edited(R"(s/"cann_return":0/"cann_return":-1/)"), "findings"),
             has("CANN's GetTiling returned -1"));
  // The operator tests for -1 alone, and so misses the failure for which CANN returns 1.
  CHECK_THAT(json_at(edited(R"(s/"cann_return":0/"cann_return":1/)"), "findings"), has("get-tiling-ignored"));
  // Another class might have got another answer.
  expect_bad_input(edited("s/MultiCoreMatmulTiling/MatmulApiTiling/"), "has no answer");
}

TEST_CASE("the built-in Matmul takes answers that were written without setters", "[answers]") {
  const Scratch scratch;
  scratch.write("good.csv", cann_row("0"));
  scratch.write("bad.csv", cann_row("0", 0));
  scratch.write("refused.csv", cann_row("-1"));
  const std::string matmul = std::string("tilingcalc matmul --json") + kCannRequest;
  const Outcome good = scratch.run(matmul + "--l2 warm --answers good.csv");
  CHECK(good.status == 0);
  CHECK(json_at(good, "tiling.singleCoreM") + " " + json_at(good, "block_dim") == "94 22");
  CHECK(scratch.run(matmul + "--answers bad.csv").status == 1);
  CHECK(json_at(scratch.run(matmul + "--answers refused.csv"), "status") == "failed");
  CHECK_THAT(scratch.run("tilingcalc check refused.csv").out, has("CANN refused") && has("returned -1"));

  expect_bad_input(scratch.run(matmul + "--cores 8 --answers good.csv"), "has no answer for 1024 x 256 x 1792");
  expect_bad_input(scratch.run(matmul + "--answers good.csv --answers bad.csv"), "good.csv:2 has another answer");
  expect_bad_input(scratch.run(matmul + "--answers good.csv --wide"), "cannot go with");
  expect_bad_input(scratch.run(matmul + "> ours.json; " + matmul + "--answers ours.json"), "a result of tilingcalc's");

  // A result that is tiled afresh is ours again.
  scratch.write("theirs.json", good.out);
  CHECK_THAT(scratch.run("tilingcalc sweep theirs.json -o jsonl").out, !has("tiled_by") && has("baseM"));
}

}  // namespace tilingcalc::test
