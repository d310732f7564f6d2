// From a trial, through a profiler's file, to --measured and calibrate.
#include <fmt/core.h>

#include "app/expect.hpp"

using namespace tilingcalc::test;

namespace {

const std::string kTimed = " --soc 910b3 --m 1000 --n 4096 --k 4096 ";
const std::string kTimedHeader =
    "soc,m,n,k,usedCoreNum,singleCoreM,singleCoreN,singleCoreK,baseM,baseN,baseK,stepM,stepN,stepKa,stepKb,"
    "depthA1,depthB1,iterateOrder,dbL0A,dbL0B,dbL0C,measured_us\n";

std::string timed_row(const std::string& soc, int base_m, const std::string& time) {
  return fmt::format("{},1000,4096,4096,16,256,1024,4096,{},128,64,1,1,4,4,8,8,0,2,2,1,{}\n", soc, base_m, time);
}

}  // namespace

TEST_CASE("a trial holds distinct legal candidates, the recommended block among them") {
  const Scratch scratch;
  REQUIRE(scratch.run("tilingcalc matmul --trial t/ --top 5" + kTimed).status == 0);
  CHECK(scratch.run("ls t | xargs").out == "0000.bin 0001.bin 0002.bin 0003.bin 0004.bin candidates.h manifest.csv\n");
  CHECK(scratch.run("md5sum t/*.bin | cut -c1-32 | sort -u | wc -l").out == "5\n");
  const Outcome checked =
      scratch.run("tilingcalc check t/manifest.csv --strict -o jsonl | jq -c '[.tiling.baseM, .tiling.baseN]'");
  CHECK_THAT(checked.out, has("[128,256]"));
  CHECK_THAT(checked.err, has("5 ok (0 with warnings)"));
  CHECK(scratch.run("tilingcalc check t/manifest.csv -o bin | cmp - <(cat t/*.bin)").status == 0);
  scratch.write("dump.cpp",
                "#include <stdio.h>\n#include \"t/candidates.h\"\n"
                "int main() { for (auto& each : kCandidates) fwrite(each.tiling, 200, 1, stdout); }");
  CHECK(scratch.run("c++ -std=c++11 -Wall -Werror dump.cpp && ./a.out | cmp - <(cat t/*.bin)").status == 0);

  expect_bad_input(scratch.run("tilingcalc matmul --trial t" + kTimed), "not an empty folder");
  CHECK(scratch.run("printf 'm,n,k\\n64,64,64\\n\\xff\\n' | tilingcalc sweep - --trial broken; ls -d broken*")
            .out.find("broken") == std::string::npos);
}

TEST_CASE("a manifest is filled in launch order, and never by a guess") {
  const Scratch scratch;
  scratch.write("manifest.csv", "launch;m;n;k;block_dim;measured_us\n1;64;64;64;4;\n0;32;32;32;2;\n");
  // As doubles, these starts are equal.
  scratch.write(
      "op_summary.csv",
      "Device_id,Op Name,Task Start Time(us),Task Duration(us),Block Dim\n0,mine_1,1700000000000000.04\t,8,4\n"
      "0,Cast,1700000000000000.02\t,1,1\n0,mine_0,1700000000000000.01\t,5.5,2\n");
  const std::string filled = "launch;m;n;k;block_dim;measured_us\n0;32;32;32;2;5.5\n1;64;64;64;4;8\n";
  CHECK(scratch.run("tilingcalc fill manifest.csv op_summary.csv --kernel-name mine").out == filled);
  expect_bad_input(scratch.run("tilingcalc fill manifest.csv op_summary.csv"), "--kernel-name");
  expect_bad_input(scratch.run("tilingcalc fill manifest.csv op_summary.csv --kernel-name mine --repeats 2"),
                   "has 2 launches");
  expect_bad_input(scratch.run("tilingcalc fill manifest.csv op_summary.csv --kernel-name mine --out op_summary.csv"),
                   "is an input");

  expect_bad_input(scratch.run("sed s/5.5,2/5.5,4/ op_summary.csv | tilingcalc fill manifest.csv - --kernel-name mine"),
                   "this launch has block dim 4, but its row of the manifest has 2");

  for (int i = 0; i < 12; ++i) {
    scratch.write(fmt::format("OPPROF_1/mine/{}/OpBasicInfo_1.csv", i),
                  fmt::format("Op Name,Task Duration(us),Block Dim,Current Freq,Rated Freq,\nmine,{},NA,{},1800,\n",
                              i + 1, i == 11 ? 800 : 1800));
  }
  const Outcome folder = scratch.run(
      "tilingcalc fill manifest.csv OPPROF_1 --warm-up 3 --repeats 3 --out manifest.csv; cut -d';' -f6 manifest.csv");
  CHECK(folder.out == "measured_us\n5\n11\n");
  CHECK_THAT(folder.err, has("below the rated frequency"));
  expect_bad_input(scratch.run("tilingcalc fill manifest.csv op_summary.csv --kernel-name mine --out manifest.csv"),
                   "would be lost");
  scratch.write("warm.csv", "m,n,k,l2,measured_us\n64,64,64,warm,\n");
  CHECK(scratch.run("tilingcalc fill warm.csv OPPROF_1 --repeats 12").out ==
        "m,n,k,l2,measured_us\n64,64,64,cold,6.5\n");
}

TEST_CASE("a manifest and its launches keep their numbers when a spreadsheet has saved them") {
  const Scratch scratch;
  const std::string header = "launch;block_dim;measured_us\n",
                    launches = "Name,Start Time(us),Duration(us),Block Dim\n";
  scratch.write("manifest.csv", header + "0;2,0;\n1;4;\n");
  scratch.write("good.csv", launches + "mine,\"1,000\",8,4\nmine,999,1.125,2\n");
  CHECK(scratch.run("tilingcalc fill manifest.csv good.csv").out == header + "0;2;1.1250\n1;4;8\n");
  scratch.write("other.csv", launches + "mine,1,5,3\nmine,2,8,4\n");
  expect_bad_input(scratch.run("tilingcalc fill manifest.csv other.csv"), "this launch has block dim 3");
  scratch.write("words.csv", header + "0;2 cores;\n1;4;\n");
  expect_bad_input(scratch.run("tilingcalc fill words.csv other.csv"), "words.csv:2: block_dim");
}

TEST_CASE("the fastest legal measured tiling wins in every command") {
  const Scratch scratch;
  scratch.write("times.csv", kTimedHeader + timed_row("910b3", 64, "150") + timed_row("910b3", 96, "140") +
                                 timed_row("910b3", 96, "400") + timed_row("910b3", 96, "410") +
                                 timed_row("910b1", 128, "1") + timed_row("910b3", 1024, "2"));
  scratch.write(
      "op.json",
      R"({"op": "MatMul", "input_desc": [{"type": "float16", "shape": [1000, 4096]}, {"type": "float16", "shape": [4096, 4096]}]})");
  for (const std::string& command :
       {"matmul" + kTimed, "explain" + kTimed, "sweep" + kTimed, std::string("run op.json --soc 910b3")}) {
    CAPTURE(command);
    const Outcome outcome = scratch.run("tilingcalc " + command + " --measured times.csv -o jsonl");
    CHECK(json_at(outcome, "tiling.baseM") == "64");
    CHECK(json_at(outcome, "tiling.shareL0CSize") == "32768");
    CHECK(json_at(outcome, "measured_tiling.median_us") == "150");
    CHECK_THAT(outcome.err, has("times.csv:6: left out: it was timed on another chip") &&
                                has("times.csv:7: left out: the tiling breaks"));
  }
  CHECK_THAT(scratch.run("tilingcalc export --soc 910b3 --m 999:1001 --n 4096 --k 4096 --measured times.csv").out,
             has("For 1 value of M") && has("{1000, "));
  CHECK_THAT(scratch.run("tilingcalc matmul --trans-b --measured times.csv --soc 910b3 --m 8 --n 8 --k 8").err,
             has("--measured was not used"));

  for (const auto& [time, part] :
       {std::pair{"-3", "negative"}, {"", "missing"}, {"0", "no time"}, {"fast", "'fast'"}}) {
    scratch.write("bad.csv", kTimedHeader + timed_row("910b3", 64, time));
    expect_bad_input(scratch.run("tilingcalc matmul --measured bad.csv" + kTimed), part);
    expect_bad_input(scratch.run("tilingcalc calibrate bad.csv"), "bad.csv:2: measured_us");
  }
}

TEST_CASE("calibrate learns a slower device, and says when it cannot") {
  const Outcome learnt = shell("'" + source_path("tests/benchmarks/calibrate-device.sh") + "' tilingcalc");
  INFO(learnt.out << learnt.err);
  CHECK(learnt.status == 0);

  const Scratch scratch;
  const Outcome same =
      scratch.run(R"(tilingcalc sweep --soc 910b3 --m 16:4096:x2 --n 2048 --k 1024 --distribution cyclic -o csv \
      --fields m,n,k,time_us 2>/dev/null | sed s/time_us/measured_us/ > own.csv
      tilingcalc calibrate own.csv --soc 910b3 | cmp - <(tilingcalc soc 910b3 -o yaml))");
  CHECK(same.status == 0);
  CHECK_THAT(same.err, has("the fit is no better"));
  const Outcome few = scratch.run("tilingcalc calibrate \"$TESTDATA/requests/op_summary.csv\" --soc 910b3");
  CHECK(few.status == 1);
  CHECK(few.out.empty());
  CHECK_THAT(few.err, has("too little data"));
  scratch.write("mixed.csv", kTimedHeader + timed_row("910b3", 64, "300") + timed_row("910b1", 64, "300"));
  expect_bad_input(scratch.run("tilingcalc calibrate mixed.csv --soc 910b3 --out mine.yaml"), "mixed chips");
}

TEST_CASE("a trial's loop finds the inputs where its manifest says") {
  const Scratch scratch;
  scratch.write("shapes.csv", "m,n,k,l2\n16,16384,8192,cold\n16,4096,4096,cold\n64,64,64,warm\n");
  REQUIRE(scratch.run("tilingcalc sweep shapes.csv --soc 910b3 --top 1 --trial t").status == 0);
  // For each candidate, this prints the fewest MiB that other launches read between two uses of one address.
  scratch.write("loop.cpp", R"(#include <stdio.h>
    #include "t/candidates.h"
    static uint64_t last_use[4096];
    int main() {
      uint64_t cursor = 0, clock = 1 << 30;
      for (const TilingCandidate& next : kCandidates) {
        uint64_t least = 1 << 30;
        for (int i = 0; i < 100; ++i) {
          const uint64_t start = next_input_offset(next, cursor), end = start + next.a_bytes + next.b_bytes;
          if (end > kInputPoolBytes || next.b_bytes < 2ull * next.tiling[2] * next.tiling[4]) return 1;
          for (uint64_t page = (start + (1 << 20) - 1) >> 20; page <= (end - 1) >> 20 || page == start >> 20; ++page) {
            if (clock - last_use[page] < least) least = clock - last_use[page];
            last_use[page] = clock++;
          }
        }
        printf("%s ", least > 2 * 192 ? "cold" : "warm");
      }
    })");
  CHECK(scratch.run("c++ -std=c++11 -Wall -Werror loop.cpp && ./a.out").out == "cold cold warm ");
}

TEST_CASE("a time is never read back as that of another tiling") {
  const Scratch scratch;
  scratch.write("times.csv", kTimedHeader + timed_row("910b3", 64, "150"));
  for (const std::string form : {"csv", "jsonl", "csv --fields soc,m,n,k,tiling,measured_us"}) {
    CAPTURE(form);
    REQUIRE(scratch.run("tilingcalc sweep times.csv > swept -o " + form).status == 0);
    expect_bad_input(scratch.run("tilingcalc matmul --measured swept" + kTimed), "which is not what was timed");
    expect_bad_input(scratch.run("tilingcalc calibrate swept"), "which is not what was timed");
    CHECK(scratch
              .run("sed s/,150/,900/ times.csv | tilingcalc sweep - -o " + form +
                   " | tilingcalc diff swept - --max-slowdown 5% --dtype fp16")
              .status == 0);
  }
  CHECK(scratch.run("sed s/,150/,900/ times.csv | tilingcalc diff times.csv - --max-slowdown 5% --dtype fp16").status ==
        1);
  REQUIRE(scratch.run("tilingcalc check times.csv --dtype fp16 --set baseM=128 -o csv > edited.csv").status == 0);
  expect_bad_input(scratch.run("tilingcalc matmul --measured edited.csv" + kTimed),
                   "measured_us: there is no such column");
  expect_bad_input(scratch.run("sed s/measured_us/duration/ times.csv | tilingcalc matmul --measured -" + kTimed),
                   "if duration holds it, rename that");
}

TEST_CASE("a time that no device gave is refused with its likely cause") {
  const Scratch scratch;
  // The 20 cubes need 114 us for this shape.
  for (const auto& [time, cause] :
       {std::pair{"300000", "nanoseconds"}, {"0.3", "milliseconds"}, {"60", "peak rates"}}) {
    scratch.write("times.csv", kTimedHeader + timed_row("910b3", 64, time));
    expect_bad_input(scratch.run("tilingcalc matmul --measured times.csv" + kTimed), cause);
    expect_bad_input(scratch.run("tilingcalc calibrate times.csv"), cause);
  }
  scratch.write("shapes.csv", "m,n,k,owner\n64,512,512,a\n512,512,4096,b\n");
  for (const std::string fields : {"m,n,k,time_us", "owner,m,n,k,time_us", "owner,m,n,k,tiling,time_us"}) {
    CAPTURE(fields);
    expect_bad_input(scratch.run("tilingcalc sweep shapes.csv --soc 910b3 -o csv --fields " + fields +
                                 " 2>/dev/null | tilingcalc calibrate - --soc 910b3"),
                     "tilingcalc's own estimate");
  }
}

TEST_CASE("a timed tiling must be as fast as our untimed choice, and timed with the same L2") {
  const Scratch scratch;
  const auto result = [&](const std::string& flags) {
    return scratch.run("tilingcalc matmul --measured times.csv --json " + flags + kTimed);
  };
  scratch.write("times.csv", kTimedHeader + timed_row("910b3", 64, "500"));
  CHECK(json_at(result(""), "tiling.baseM") != "64");
  CHECK_THAT(result("").out, has("took 500 us, so our untimed choice"));
  CHECK_THAT(result("").err, has("--measured was not used") && !has("--l2 warm"));

  scratch.write("times.csv", "l2," + kTimedHeader + "warm," + timed_row("910b3", 64, "130"));
  CHECK(json_at(result(""), "tiling.baseM") != "64");
  CHECK_THAT(result("").out, has("give --l2 warm") && !has("warning: "));
  CHECK(json_at(result("--l2 warm"), "tiling.baseM") == "64");
  REQUIRE(scratch.run("iconv -t utf-16 times.csv > wide.csv && mv wide.csv times.csv").status == 0);
  const Outcome decoded = result("--l2 warm --encoding utf-16");
  CHECK(json_at(decoded, "tiling.baseM") == "64");
  CHECK(decoded.err.empty());
}

TEST_CASE("calibrate obeys --l2, and writes no profile that fits badly") {
  const Scratch scratch;
  REQUIRE(scratch
              .run(R"(tilingcalc sweep --soc 910b3 --m 16 --n 2048:8192:1024 --k 4096 --distribution cyclic -o csv \
      --fields m,n,k,l2,time_us | sed 's/time_us/measured_us/; s/cold/warm/' > times.csv)")
              .status == 0);
  CHECK_THAT(scratch.run("tilingcalc calibrate times.csv --soc 910b3 --l2 cold").err, has("error before: median 0.0%"));
  const Outcome bad = scratch.run(
      "awk -F, -v OFS=, 'NR > 1 && NR % 2 { $5 *= 10 } 1' times.csv | tilingcalc calibrate - --soc 910b3 --out "
      "mine.yaml");
  CHECK(bad.status == 1);
  CHECK_THAT(bad.err, has("no profile is written"));
  CHECK(scratch.run("test -e mine.yaml").status == 1);
}

TEST_CASE("a time that a sweep carries under any spelling is not taken for that of its own tiling") {
  const Scratch scratch;
  for (const std::string columns : {"Measured_us,owner", "measured us,owner", "time_us,owner"}) {
    scratch.write("in.csv", "m,n,k," + columns + "\n640,640,640,9,me\n");
    for (const std::string flags : {"-o csv", "-o jsonl", "-o csv --top 2"}) {
      CAPTURE(columns, flags);
      REQUIRE(scratch.run("tilingcalc sweep in.csv --soc 910b3 --out swept " + flags).status == 0);
      const Outcome outcome = scratch.run("tilingcalc matmul --m 640 --n 640 --k 640 --soc 910b3 --measured swept");
      CHECK(outcome.status == 2);
      CHECK_THAT(outcome.err, has("measured_us"));
    }
  }
}
