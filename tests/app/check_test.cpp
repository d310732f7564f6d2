#include <fmt/core.h>

#include "app/expect.hpp"

using namespace tilingcalc::test;

namespace {

const std::string kLog = "tilingcalc check $TESTDATA/tilings/edited.log --soc 910b1 --dtype fp16 ";
const std::string kMatmul = "tilingcalc matmul --m 512 --n 1024 --k 512 ";

}  // namespace

TEST_CASE("check fails a broken rule, and --set tries the way out") {
  const Outcome broken = shell(kLog);
  CHECK(broken.status == 1);
  CHECK_THAT(broken.out,
             has("error [depth]") && has("try depthA1=8") && has("Not checked  cores, grid, l0a, l0b, l0c"));
  const Outcome mended = shell(kLog + "--set depthA1=8 --verify -o jsonl");
  CHECK(mended.status == 0);
  CHECK_THAT(mended.out, has(R"("findings":[])") && has(R"("usedCoreNum":null)") && has(R"("verify":{"result":)"));
}

TEST_CASE("--strict fails a warning") {
  const std::string idle = kLog + "--set depthA1=8 --set usedCoreNum=3 ";
  CHECK(shell(idle).status == 0);
  CHECK(shell(idle + "--strict").status == 1);
}

TEST_CASE("check finds the struct in an operator's data and says where") {
  const Outcome outcome =
      shell("tilingcalc check - --soc 910b1 --dtype int8 -o jsonl < $TESTDATA/tilings/quantised.txt");
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.out, has(R"("offset":{"words":32,"bytes":128})") && has(R"("baseK":128)"));
}

TEST_CASE("the vendor's tuned tilings may have more blocks than cores") {
  const Outcome outcome = shell("tilingcalc check $TESTDATA/tilings/*runtime_kb.json --strict");
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.out, has("on Ascend910B3") && has("distribution cyclic"));
  CHECK(shell("kb=`echo $TESTDATA/tilings/*runtime_kb.json`; tilingcalc check $kb -o csv | tilingcalc diff $kb -")
            .status == 0);
}

TEST_CASE("each of our own forms passes its check") {
  const std::string form = GENERATE("json", "jsonl", "csv", "bin", "cpp");
  const std::string flags = GENERATE("", "--batch 4", "--bias", "--top 3");
  INFO(form << " " << flags);
  // Bytes say nothing of the chip and the types, nor of whether the kernel loops over a batch.
  const std::string told = form == "bin" ? " --soc 910b1 --dtype fp16 --iterate-batch=0" : "";
  CHECK(shell(kMatmul + flags + " -o " + form + " | tilingcalc check - --strict" + told).status == 0);
}

TEST_CASE("checking a check keeps its columns and repeats no finding") {
  const Outcome outcome = shell(
      "tilingcalc check $TESTDATA/tilings/by_hand.csv --soc 910b1 --json | tilingcalc check - -o csv > a.csv\n"
      "tilingcalc diff a.csv $TESTDATA/tilings/by_hand.csv && grep deep a.csv | grep -o 'error .l0b.'");
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.out, has("2 same") && has("\nerror [l0b]\n") && !has("]\nerror"));
}

TEST_CASE("a record made for another profile is held to its own figures") {
  const Scratch scratch;
  scratch.write("mine.yaml", "extends: ascend910b1\nname: Mine\ncube_cores: 40\nl0c_size: 256KiB\n");
  const std::string pins = "--single-m 128 --single-n 128 --base-m 128 --base-n 128 ";
  const Outcome own = scratch.run(kMatmul + pins + "--platform mine.yaml -o csv | tee a.csv | tilingcalc check -");
  CHECK(own.status == 0);
  CHECK_THAT(own.out, has("32 used of 40") && has("Mine is not a built-in chip"));
  CHECK_THAT(scratch.run("tilingcalc check a.csv --platform mine.yaml").out, has("of 40") && !has("not a built-in"));
  const Outcome compiled = scratch.run(
      kMatmul + pins + R"(--compiled-json '{"hardware_info": {"CORE_NUM": 32}}' --json | tilingcalc check -)");
  CHECK(compiled.status == 0);
  CHECK_THAT(compiled.out, has("32 used of 32"));
}

TEST_CASE("a pinned tiling of ours is shown beside the unpinned one") {
  const Outcome outcome = shell(
      "tilingcalc matmul --soc 310p --dtype int8 --m 16 --n 4096 --k 4096 --base-n 32 --base-k 32 --json | tilingcalc "
      "check -");
  CHECK_THAT(outcome.out, has("ours, unpinned"));
}

TEST_CASE("among many rows, a bad one is kept and sets the status") {
  const Outcome outcome = shell(
      "printf 'm,n,k,baseM\\n64,64,64,16\\n64,64,64,x\\n64,64,64,17\\n' | tilingcalc check - --soc 910b1 --dtype fp16");
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.out, has("line 3: 64 x 64 x 64: invalid") && has("line 4: 64 x 64 x 64 on Ascend910B1: failed"));
  CHECK_THAT(outcome.err, has("3 checked: 1 ok (0 with warnings), 1 failed, 1 invalid"));
}

TEST_CASE("bad usage of check is one line and status 2") {
  for (const auto& [command, message] : std::vector<std::pair<std::string, std::string>>{
           {"tilingcalc check", "give a FILE"},
           {"tilingcalc check missing.log", "missing.log: No such file"},
           {"echo '[]' | tilingcalc check -", "no TCubeTiling"},
           {"echo 1 2 3 | tilingcalc check -", "standard input:1: the data has 3 words"},
           {"tilingcalc check - --soc 910x", "unknown chip"},
           {kLog + "--set depht=1", "unknown tiling field"}}) {
    const Outcome outcome = shell(command);
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
    CHECK_THAT(outcome.err, has(message));
  }
}

TEST_CASE("matmul takes --set and --verify") {
  const Outcome broken = shell(kMatmul + "--set baseK=17 -o jsonl");
  CHECK(broken.status == 1);
  CHECK_THAT(broken.out, has(R"("baseK":17)") && has(R"("rule":"base-align")"));
  CHECK_THAT(shell(kMatmul + "--set usedCoreNum=1 -o jsonl").out, has(R"("block_dim":1,)"));
  CHECK(shell(kMatmul + "--set stepM=0 --verify -o bin").out.empty());
  CHECK_THAT(shell("tilingcalc matmul --m 40 --n 50 --k 60 --verify").out, has("C equals the plain product"));
}

TEST_CASE("diff's status is 0 for the same, 1 for a difference and 2 for trouble") {
  const Scratch scratch;
  scratch.run(kMatmul + "--json > a.json;" + kMatmul + "-o csv > a.csv;" + kMatmul +
              "--soc 910b4 -o jsonl > b4.jsonl;" + kMatmul + "--set usedCoreNum=1 --json > slow.json");
  CHECK(scratch.run("tilingcalc diff a.json - < a.csv").out == "1 same, 0 changed, 0 removed, 0 added\n");
  CHECK(scratch.run(kMatmul + "-o bin | tilingcalc diff a.json -").status == 0);
  CHECK_THAT(scratch.run("tilingcalc diff a.json b4.jsonl --ignore soc").out, has("1 changed"));
  CHECK(scratch.run("tilingcalc diff slow.json a.csv").status == 1);
  CHECK(scratch.run("tilingcalc diff slow.json a.csv --max-slowdown 5%").status == 0);
  CHECK(scratch.run("tilingcalc diff a.csv slow.json --max-slowdown 5%").status == 1);
  CHECK(scratch.run("tilingcalc diff a.json missing.json").status == 2);
  CHECK(scratch.run("tilingcalc diff a.json").status == 2);
}

TEST_CASE("an operator's records are checked, and differ field by field") {
  const Scratch scratch;
  scratch.run(R"(cp -r "$TESTDATA"/operators/dense_relu/. . && run="tilingcalc run op.json --source op_host"
                 $run --json > a.json && $run -o csv > a.csv)");
  CHECK(scratch.run("tilingcalc check a.csv --strict && tilingcalc diff a.json a.csv").status == 0);
  const Outcome edited = scratch.run(R"(sed 's/"hasBias": 1/"hasBias": 0/' a.json | tilingcalc diff a.csv -)");
  CHECK(edited.status == 1);
  CHECK_THAT(edited.out, has("changed: op=DenseRelu") && has("tiling_fields.hasBias  1 -> 0"));
}

TEST_CASE("a sweep's chosen columns and its invalid rows are compared in any form") {
  const Scratch scratch;
  scratch.write("rows.csv", "layer,m,n,k\nup,64,64,64\ndown,x,64,64\n");
  for (const std::string sweep :
       {"tilingcalc sweep rows.csv", "tilingcalc sweep --m 1,2 --n 8 --k 8 --fields m,n,k,estimate.time_us"}) {
    CHECK(scratch.run(fmt::format("tilingcalc diff <({0} -o csv) <({0} --json)", sweep)).out ==
          "2 same, 0 changed, 0 removed, 0 added\n");
  }
}

TEST_CASE("our own table and C++ are read back with their chip and operands") {
  const std::string request =
      " --m 512 --n 1024 --k 4096 --soc 910b3 --dtype int8 --trans-b --format-b nz --bias --mode mix";
  const std::string expected =
      shell("tilingcalc matmul -o bin" + request + " | tilingcalc check - --json" + request).out;
  for (const char* command : {"matmul", "explain", "matmul -o cpp", "sweep -o cpp", "matmul --set stepM=1"}) {
    CAPTURE(command);
    const Outcome outcome =
        shell(std::string("tilingcalc ").append(command).append(request) + " | tilingcalc check - --strict --json");
    CHECK(outcome.status == 0);
    for (const char* path : {"request", "estimate", "buffer_use"})
      CHECK(json_at(outcome, path) == json_at({.out = expected}, path));
  }
}

TEST_CASE("a slower tiling is told what ours does otherwise, and an illegal one is not ranked") {
  const std::string command = "tilingcalc matmul --m 2048 --n 4096 --k 4096 --soc 910b3 --set ";
  CHECK_THAT(shell(command + "dbL0A=1").out,
             has("as long as ours: pipes wait on a single buffer for L0A") && has("Ours has dbL0A 2."));
  CHECK_THAT(shell(command + "baseK=2048").out, has("no measure of its speed") && !has("times as long"));
}
