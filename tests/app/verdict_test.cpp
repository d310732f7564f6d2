// Exit status 0 means that a device would run it right, and every command says the same of the same tiling.
#include <fmt/core.h>

#include <random>

#include "app/expect.hpp"

using namespace tilingcalc;
using namespace tilingcalc::test;

namespace {

std::string run_example(const std::string& op) {
  return fmt::format("tilingcalc run --json --lib '{}' --op {} ", build_path("tests/vendor/libexample_operators.so"),
                     op);
}

std::string product(const std::string& style) {
  return run_example("Product") + "--soc 910b3 --m 2048 --n 2048 --k 2048 --attr style=" + style;
}

double time_of(const Outcome& outcome) { return Value(json_at(outcome, "estimate.time_us")).as_real(); }

// Gives the exit status, the record's status, its estimate, and each finding's severity and rule.
std::string verdict_of(const Outcome& outcome) {
  std::string text = fmt::format("{} {} {}", outcome.status, json_at(outcome, "status"), json_at(outcome, "estimate"));
  const Value findings = parse_json(json_at(outcome, "findings"), "findings");
  for (const Value& finding : findings.items())
    text += " " + finding.find("severity")->as_text() + ":" + finding.find("rule")->as_text();
  return text;
}

}  // namespace

TEST_CASE("a workspace that is too small for the built-in kernel is an error", "[verdict]") {
  const std::string request = GENERATE("--m 300 --n 4096 --k 4096 --dtype-a bf16 --dtype-b int8",
                                       "--m 128 --n 128 --k 65536 --split-k --deterministic",
                                       "--m 512 --n 512 --k 512 --dtype int8 --dtype-c bf16 --per-token");
  const Scratch scratch;
  REQUIRE(scratch.run("tilingcalc matmul --soc 910b3 --json --out whole.json " + request).status == 0);
  CHECK(scratch.run("tilingcalc check whole.json").status == 0);
  scratch.run("jq '.workspace_sizes[0] -= 1' whole.json > short.json");
  const Outcome checked = scratch.run("tilingcalc check short.json --json");
  CHECK(checked.status == 1);
  CHECK(json_at(checked, "findings.0.rule") == "workspace-size");
  CHECK(scratch.run("tilingcalc diff whole.json short.json --max-slowdown 5%").status == 1);
}

TEST_CASE("a weight-only layer has one error for one fault, and is no way out of another", "[verdict]") {
  const Scratch scratch;
  const auto findings = [&](const std::string& request) {
    const Outcome outcome = scratch.run("tilingcalc matmul --soc 910b3 --json " + request);
    CHECK(outcome.status == 1);
    CHECK(json_at(outcome, "findings") == "[" + json_at(outcome, "findings.0") + "]");
    return json_at(outcome, "findings");
  };
  CHECK_THAT(findings("--m 1024 --n 1024 --k 4096 --dtype-a fp16 --dtype-b int8 --single-k 1024"),
             has("singleCoreK below K") && !has("\"dtype\""));
  CHECK_THAT(findings("--m 1 --n 4095 --k 128 --dtype-a bf16 --dtype-b int4"), has("must be even"));
  CHECK_THAT(findings("--m 64 --n 64 --k 4096 --single-k 1024 --bias"), !has("dtype_b"));
}

TEST_CASE("one tiling gets the same verdict from every command", "[verdict]") {
  std::mt19937 random(20);
  int failed = 0;
  constexpr int kRounds = 8;
  for (int round = 0; round < kRounds; ++round) {
    const auto size = [&] { return 256 + random() % 3000; };
    const auto m = size(), n = size(), k = size();
    const std::string shape = fmt::format("--soc 910b{} --m {} --n {} --k {} ", 1 + random() % 4, m, n, k);
    // These are what the operator tells GetTiling.
    const std::string request = shape + "--dtype fp16 --base-m 128 --base-n 128 --l1-size 262016 ";
    const int base_k = round % 2 == 0 ? 0 : std::array{16, 24, 256, 1024}[round / 2];
    const std::string edit = base_k == 0 ? "" : fmt::format("--set baseK={} ", base_k);
    CAPTURE(shape, base_k);

    const Scratch scratch;
    const Outcome own = scratch.run(fmt::format("tilingcalc matmul --json {}{}", request, edit));
    const Outcome run = scratch.run(fmt::format("{}{} --attr base_k={}", run_example("BlockedGemm"), shape, base_k));
    scratch.write("own.json", own.out);
    scratch.write("run.json", run.out);
    const std::string verdict = verdict_of(own);
    CHECK(verdict_of(run) == verdict);
    CHECK(verdict_of(scratch.run("tilingcalc check own.json --json")) == verdict);
    CHECK(verdict_of(scratch.run("tilingcalc check run.json --json")) == verdict);
    CHECK(verdict_of(scratch.run(fmt::format("tilingcalc explain --json {}{}", request, edit))) == verdict);

    // The new side claims to be legal and fast, which diff must not believe.
    const Outcome gate = scratch.run(
        "tilingcalc matmul --json --set iterateOrder=1 --set dbL0C=1 --set dbL0A=1 --set dbL0B=1 " + request +
        R"(> slow.json; jq '.status = "ok" | .findings = [] | .estimate.time_us = 1' own.json |
           tilingcalc diff slow.json - --max-slowdown 1000% --json)");
    CHECK(gate.status == own.status);
    CHECK(json_at(gate, "changed.0.new_time_us") == json_at(own, "estimate.time_us"));

    if (own.status != 0) {
      ++failed;
      CHECK(scratch.run("tilingcalc check run.json -o bin; tilingcalc explain own.json -o cpp").out.empty());
    } else if (base_k == 0) {
      const std::string exported =
          fmt::format("tilingcalc export --constant {0}| tilingcalc check - --json {0}", request);
      CHECK(verdict_of(scratch.run(exported)) == verdict);
    }
  }
  CHECK(failed >= 2);
}

TEST_CASE("an operator fails for what a device would not run", "[verdict]") {
  for (const auto& [style, rule] : {std::pair{"overflow", "l0c"},
                                    {"no-base-k", "range"},
                                    {"half-filled", "range"},
                                    {"ignore", "get-tiling-ignored"},
                                    {"bad-key", "tiling-key"},
                                    {"cut-short", "data-size"},
                                    {"plain --attr block_dim=3", "block-dim"},
                                    {"pair --attr block_dim=1 --mode cube", "block-dim"}}) {
    CAPTURE(style);
    const Outcome outcome = shell(product(style));
    CHECK(outcome.status == 1);
    CHECK(json_at(outcome, "findings.0.rule") == rule);
  }
  for (const char* style : {"by-hand", "retry --strict", "no-data --strict", "halves --attr block_dim=2"}) {
    CAPTURE(style);
    const Outcome outcome = shell(product(style));
    CHECK(outcome.status == 0);
    CHECK_THAT(json_at(outcome, "findings"), !has("block-dim"));
  }
}

TEST_CASE("a tiling must suit the inputs' type, whatever GetTiling was told", "[verdict]") {
  const Outcome outcome = shell(run_example("Product") + "--soc 910b3 --input fp32:2048x2048 --input fp32:2048x2048");
  CHECK(outcome.status == 1);
  CHECK(json_at(outcome, "request.dtype_a") == "float32");
  CHECK_THAT(json_at(outcome, "findings"), has("l0b"));
}

TEST_CASE("two cores on one cube are mix mode, and no faster than that cube", "[verdict]") {
  const Outcome shared = shell(product("pair --attr block_dim=1"));
  CHECK(shared.status == 0);
  CHECK(json_at(shared, "request.mode") == "mix");
  CHECK(time_of(shared) > 1.8 * time_of(shell(product("pair --attr block_dim=2"))));
}

TEST_CASE("the time of one piece is never the operator's", "[verdict]") {
  for (const std::string then : {"", " | tilingcalc check - --json"}) {
    const Outcome piece = shell(product("piece") + then);
    CHECK(piece.status == 0);
    CHECK(json_at(piece, "estimate") == "null");
    CHECK(Value(json_at(piece, "piece_time_us")).as_real() > 0);
  }
}

TEST_CASE("an edit of an operator's record reaches the bytes that are written", "[verdict]") {
  const std::string flags = " --soc 910b3 --dtype fp16 --distribution cyclic --l1-size 512KiB";
  const Outcome mended =
      shell(product("overflow") + " | tilingcalc check - --set dbL0C=1 -o bin | tilingcalc check - --json" + flags);
  CHECK(mended.status == 0);
  CHECK(json_at(mended, "offset.bytes") + " " + json_at(mended, "tiling.dbL0C") == "8 1");
}

TEST_CASE("check assumes no chip and no type, and drops no flag", "[verdict]") {
  const Scratch scratch;
  scratch.write("log", "M=256 N=1024 Ka=4096 baseM=128 stepM=1 stepN=1 stepKa=8 stepKb=8 depthA1=16 depthB1=16\n");
  expect_bad_input(scratch.run("tilingcalc check log --dtype fp16"), "--soc");
  expect_bad_input(scratch.run("tilingcalc check log --soc 910b3"), "--dtype");
  const Outcome pinned = scratch.run("tilingcalc check log --soc 910b3 --dtype fp16 --base-n 256 --base-k 64");
  CHECK(pinned.status == 1);
  CHECK_THAT(pinned.out, has("error [l1]") && has("786432"));

  scratch.run("tilingcalc matmul --soc 910b1 --m 3072 --n 4096 --k 512 --used-cores 24 --json > b1.json");
  const Outcome smaller = scratch.run("tilingcalc check b1.json --soc 910b3 --json");
  CHECK(smaller.status == 1);
  CHECK(json_at(smaller, "soc") + " " + json_at(smaller, "findings.0.rule") == "Ascend910B3 cores");
  CHECK(json_at(scratch.run("tilingcalc check b1.json --l2 warm --json"), "request.l2") == "warm");
  expect_bad_input(scratch.run("tilingcalc check b1.json --dtype int8"), "the input gives dtype_a float16");
}

TEST_CASE("diff obeys or refuses a flag as check does, unless its key is ignored", "[verdict]") {
  const Scratch scratch;
  const std::string matmul = "tilingcalc matmul --m 3072 --n 4096 --k 512 ";
  scratch.run(matmul + "--soc 910b1 --json > b1.json; " + matmul + "--soc 910b3 --json > b3.json; " + matmul +
              "--soc 910b3 -o bin > b3.bin");
  const Outcome obeyed = scratch.run("tilingcalc diff b3.json b1.json --soc 910b3 --max-slowdown 5%");
  CHECK(obeyed.status == 1);
  CHECK_THAT(obeyed.out, has("none -> error [cores]"));
  CHECK_THAT(obeyed.err, has("the input is for Ascend910B1") && !has("not used"));
  expect_bad_input(scratch.run("tilingcalc diff b1.json b1.json --dtype int8"), "the input gives dtype_a float16");

  CHECK(scratch.run("tilingcalc diff b3.json b3.bin --soc 910b3 --dtype fp16 --max-slowdown 0").status == 0);
  CHECK_THAT(scratch.run("tilingcalc diff b1.json b3.bin --soc 910b3 --dtype fp16 --ignore soc").out,
             has("1 changed") && !has("failed"));
}

TEST_CASE("--mode cube is never said to hold for an operand in UB", "[verdict]") {
  const Scratch scratch;
  CHECK_THAT(scratch.run("tilingcalc matmul --m 256 --n 256 --k 256 --pos-c vecin --mode cube --json > mix.json").err,
             has("--mode was not used"));
  expect_bad_input(scratch.run("tilingcalc check mix.json --mode cube"), "means mix mode");
  expect_bad_input(scratch.run("tilingcalc diff mix.json mix.json --mode cube"), "means mix mode");
}

TEST_CASE("check takes a family's name only where its parts would agree", "[verdict]") {
  const auto checked = [](int cores) {
    return shell(
        fmt::format("tilingcalc matmul --soc 910b1 --m 3072 --n 4096 --k 512 --used-cores {} -o bin 2>/dev/null | "
                    "tilingcalc check - --soc 910b --dtype fp16",
                    cores));
  };
  CHECK(checked(20).status == 0);
  expect_bad_input(checked(24), "name the part");
}

TEST_CASE("check gives our own tiling its own estimate, also when a batch was folded", "[verdict]") {
  const std::string request = " --soc 910b1 --dtype fp16 --m 4 --batch-a 32 --n 4096 --k 4096 ";
  const std::string time = json_at(shell("tilingcalc matmul --json" + request), "estimate.time_us");
  for (const char* form : {"-o bin", "--json"}) {
    const Outcome checked =
        shell(fmt::format("tilingcalc matmul {0} {1} | tilingcalc check - --json {0}", request, form));
    CHECK(json_at(checked, "estimate.time_us") == time);
    CHECK(Value(json_at(checked, "ours.speedup")).as_real() == 1);
  }
  const Outcome batched =
      shell(fmt::format("tilingcalc matmul {0} --batch-layout normal -o bin | tilingcalc check - --json {0}", request));
  CHECK(json_at(batched, "ours.time_us") == time);
}

TEST_CASE("a gate believes the tilings, and not what a file says of them", "[verdict]") {
  const Scratch scratch;
  const std::string sweep = "tilingcalc sweep --soc 910b3 --m 1024,2048 --n 2048 --k 2048 -o jsonl ";
  scratch.run(sweep + "| jq -c '.measured_us = 100' > old; " + sweep + "--l2 warm > warm");
  const auto gate = [&](const std::string& edit) {
    return scratch.run("jq -c '" + edit + "' old | tilingcalc diff old - --max-slowdown 5%").status;
  };
  for (const char* edit :
       {".tiling.baseK = 4096", ".tiling.dbL0A = 1 | .tiling.dbL0B = 1", ".block_dim = 0",
        ".block_dim /= 2 | .block_dim |= floor", "select(.request.m == 1024)", ".measured_us = 110"}) {
    CAPTURE(edit);
    CHECK(gate(edit) == 1);
  }
  CHECK(gate(".estimate.time_us *= 2 | .measured_us = 104") == 0);
  CHECK_THAT(scratch.run("tilingcalc diff warm old").out, has("--l2 warm"));
}

TEST_CASE("what cannot be made again is never written over", "[verdict]") {
  const Scratch scratch;
  scratch.run("tilingcalc sweep --m 64 --n 64 --k 64 -o jsonl | jq -c '.measured_us = 9' > timed; " + product("plain") +
              " | jq -c . > golden; tilingcalc matmul --m 64 --n 64 --k 64 --set dbL0A=1 -o jsonl > edited");
  scratch.run("tilingcalc sweep --m 64 --n 64 --k 64 -o jsonl | jq -c '.tiling.baseK = 16' > by_hand");
  const std::string before = scratch.run("cksum *").out;
  for (const char* call :
       {"sweep by_hand --out by_hand", "sweep timed --out timed", "check timed --set dbL0A=1 --out timed",
        "sweep golden --out golden", "sweep edited --out edited"}) {
    CAPTURE(call);
    expect_bad_input(scratch.run(fmt::format("tilingcalc {} -o jsonl", call)), "cannot be made again");
  }
  CHECK(scratch.run("cksum *").out == before);
}

TEST_CASE("closed standard streams and a failed trial leave nothing astray", "[verdict]") {
  const Scratch scratch;
  const std::string sweep = "tilingcalc sweep --m 64 --n 64 --k 64 --dtype-bias fp16 -o csv ";
  scratch.run(sweep + "--out quiet.csv 2>&-; " + sweep + "--out usual.csv");
  CHECK(file_text(scratch.path("quiet.csv")) == file_text(scratch.path("usual.csv")));
  CHECK(scratch.run(sweep + ">&-").status == 2);
  CHECK(scratch.run("(ulimit -f 1; tilingcalc matmul --m 512 --n 512 --k 512 --trial t >/dev/null); ls").out ==
        "quiet.csv\nusual.csv\n");
  expect_bad_input(scratch.run("tilingcalc matmul --m 8 --n 8 --k 8 --soc 910b --trial t"), "Ascend910B3");
}
