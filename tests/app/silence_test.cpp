// Nothing is lost or ignored in silence, in any command.
#include <tuple>

#include "app/expect.hpp"

using namespace tilingcalc;
using namespace tilingcalc::test;

namespace {

constexpr const char* kSilenceFiles = R"(
cp $TESTDATA/descriptions/linear.json op.json; cp $TESTDATA/tilings/edited.log a.log; cp $TESTDATA/profiles/half-l1.yaml p.yaml
printf 'name,m,n,k\na,64,64,64\n' > in.csv; printf 'm,n,k,platform\n64,64,64,p.yaml\n' > chips.csv
ln -s in.csv link.csv; ln in.csv hard.csv
for format in csv json jsonl; do tilingcalc sweep in.csv --soc 910b3 -o $format --out r.$format; done
tilingcalc matmul --m 64 --n 64 --k 64 -o bin --out t.bin
)";

}  // namespace

TEST_CASE("--out never replaces an input of the same call", "[silence]") {
  const Scratch scratch;
  scratch.run(kSilenceFiles);
  const std::string before = scratch.run("cksum *").out;
  for (const std::string call :
       {"sweep in.csv --out ./in.csv", "sweep in.csv -o csv --out link.csv", "sweep link.csv --out hard.csv",
        "sweep - --out in.csv < in.csv", "sweep r.csv --out r.csv", "sweep r.csv -o csv --fields m --out r.csv",
        "sweep r.jsonl -o json --out r.jsonl", "sweep chips.csv --out p.yaml", "run op.json --json --out op.json",
        "check a.log --soc 910b1 --dtype fp16 --out a.log", "check r.csv --json --out r.csv",
        "explain r.json -o html --out r.json", "diff r.json r.csv --json --out r.json", "diff r.json r.csv --out r.csv",
        "matmul --m 8 --n 8 --k 8 --platform p.yaml --out p.yaml", "soc --platform p.yaml -o yaml --out p.yaml"}) {
    CAPTURE(call);
    expect_bad_input(scratch.run("tilingcalc " + call), "is an input of this call");
  }
  CHECK(scratch.run("cksum *").out == before);
}

TEST_CASE("whole results are refreshed in place", "[silence]") {
  const Scratch scratch;
  scratch.run(kSilenceFiles);
  for (const std::string format : {"csv", "json", "jsonl"}) {
    const std::string refresh = "f=" + format + R"(; refresh() { tilingcalc "$@" r.$f -o $f --out r.$f; }; refresh )";
    CHECK(scratch.run(refresh + "sweep --cores 1 && tilingcalc sweep r.$f -o csv --fields name,cores").out ==
          "name,cores\na,1\n");
    CHECK(scratch.run(refresh + "check").status == 0);
  }
  CHECK(json_at(scratch.run("c() { tilingcalc check t.bin --soc 910b1 --dtype fp16 $@; }; c --set iterateOrder=1 -o "
                            "bin --out t.bin; c --json"),
                "tiling.iterateOrder") == "1");
}

TEST_CASE("a flag that had no effect draws a warning, and no other does", "[silence]") {
  const Scratch scratch;
  scratch.run(kSilenceFiles);
  const std::string shape = " --m 64 --n 64 --k 64";
  for (const auto& [call, flag] : std::vector<std::pair<std::string, std::string>>{
           {"run op.json --cores 8 --m 8", "--m"},
           {"run op.json --dtype int8", "--dtype"},
           {"run op.json --format-a nz", "--format-a"},
           {"run op.json --top 3 -o cpp", "--top"},
           {"sweep in.csv --dtype int8 --k 8", "--k"},
           {"sweep r.csv --platform $TESTDATA/profiles/cut-down.ini", "--platform"},
           {"sweep --input-format csv" + shape, "--input-format"},
           {"sweep --bias 0,1 --dtype-bias fp32 --encoding gbk" + shape, "--encoding"},
           {"check a.log --soc 910b1 --dtype fp16 --offset 4", "--offset"},
           {"check t.bin --soc 910b1 --dtype fp16 --offset 0 --pos-bias GM", "--pos-bias"},
           {"explain --deterministic" + shape, "--deterministic"},
           {"diff r.csv r.json --trans-b=0", "--trans-b"},
           {"diff a.log a.log --trans-b --strict", "--strict"},
           {"matmul --dtype int8 --dtype-a fp16 --dtype-b fp16" + shape, "--dtype"},
           {"matmul --dtype-bias fp16" + shape, "--dtype-bias"},
           {"matmul --json -o csv" + shape, "--json"},
           {"matmul --top 2 --set iterateOrder=1" + shape, "--top"},
           {"matmul --l0c-size 1 --verify" + shape, "--verify"},
           {"soc 910b3 --encoding gbk", "--encoding"}}) {
    CAPTURE(call);
    CHECK(scratch.run("tilingcalc " + call + " 2>&1 >/dev/null | grep -o 'warning: .* was not used'").out ==
          "warning: " + flag + " was not used\n");
  }
}

TEST_CASE("a user's operator draws the same warnings, and its sources are inputs", "[silence]") {
  const Scratch scratch;
  const std::string run = "tilingcalc run --source row_sum --input float32:mx64 --m 8 --attr axis=1";
  const Outcome outcome = scratch.run("cp -r $TESTDATA/operators/row_sum .; " + run + " --n 8 --base-m 16");
  CHECK_THAT(outcome.err, has("--n was not used") && has("--base-m was not used") && !has("--m was"));
  scratch.run(R"(cd row_sum/op_host; echo '#pragma once' > own.h; echo '#include "own.h"' >> row_sum_def.cpp)");
  for (const char* file : {"row_sum_def.cpp", "own.h"})
    expect_bad_input(scratch.run(run + " --out row_sum/op_host/" + file), "is an input of this call");
}

TEST_CASE("a commented-out row is skipped and counted", "[silence]") {
  const Scratch scratch;
  scratch.write(
      "in.csv",
      "# name,m,n,k,dtype\nname,m,n,k\n# b,8,8,8\n# prose, with an \"open quote\n#1,16,8,8\n\"# c\",32,8,8\n");
  const Outcome swept = scratch.run("tilingcalc sweep in.csv -o csv --fields name,m");
  CHECK(swept.out == "name,m\n#1,16\n\"# c\",32\n");
  CHECK_THAT(swept.err, has("skipped 1 row (1 commented out)"));
  CHECK_THAT(shell(R"(printf '# {"m": 8}\n{"m": 8, "n": 8, "k": 8}\n' | tilingcalc sweep -)").err,
             has("1 commented out"));

  scratch.run("tilingcalc sweep --m 8,16 --n 8 --k 8 -o csv --out r.csv; sed '2s/^/# /' r.csv > fewer.csv");
  CHECK_THAT(scratch.run("tilingcalc check fewer.csv").err, has("fewer.csv: skipped 1 row (1 commented out)"));
  CHECK_THAT(scratch.run("tilingcalc diff r.csv fewer.csv").out, has("1 removed") && has("commented out"));
}

TEST_CASE("every command reads text in the encoding that is named", "[silence]") {
  const Scratch scratch;
  scratch.run(kSilenceFiles);
  scratch.run(R"(sed -i 's/^a,/层,/' in.csv; sed -i 's/"x1"/"层"/' op.json; printf 'extends: 910b3\nname: 层\n' > p.yaml
                 for f in csv json jsonl; do tilingcalc sweep in.csv -o $f --out r.$f; done)");
  for (const auto& [call, file, line] : {std::tuple{"sweep x", "in.csv", "x:2"},
                                         {"sweep x", "r.jsonl", "x:1"},
                                         {"check x --json", "r.csv", "x:2"},
                                         {"explain x", "r.json", "x:2"},
                                         {"diff x x", "r.csv", "x:2"},
                                         {"run x", "op.json", "x:4"},
                                         {"soc --platform x", "p.yaml", "x:2"},
                                         {"matmul --m 8 --n 8 --k 8 --platform x", "p.yaml", "x:2"}}) {
    const std::string command = std::string("tilingcalc ") + call;
    CAPTURE(call, file);
    const Outcome clean = scratch.run(std::string("cp ") + file + " x; " + command);
    REQUIRE(clean.status == 0);
    const auto run_saved_as = [&, file = file](const std::string& encoding, const std::string& flags) {
      return scratch.run(("iconv -f utf-8 -t " + encoding + " " + file + " > x; ").append(command).append(flags));
    };
    CHECK(run_saved_as("gbk", " --encoding GBK").out == clean.out);
    CHECK(run_saved_as("utf-16", " --encoding utf-16").out == clean.out);
    const Outcome gbk = run_saved_as("gbk", ""), wide = run_saved_as("utf-16", "");
    CHECK(gbk.status == 2);
    CHECK_THAT(gbk.err, has(line) && has("--encoding"));
    // YAML has its own rule for UTF-16.
    if (std::string_view(file) != "p.yaml") CHECK_THAT(wide.err, has("--encoding"));
  }
  CHECK(scratch.run("iconv -f utf-8 -t utf-16 r.csv | tilingcalc diff r.csv - --encoding utf-8,utf-16").status == 0);
  expect_bad_input(scratch.run("tilingcalc check t.bin --encoding latin1"), "--encoding");
  expect_bad_input(scratch.run("tilingcalc sweep in.csv --encoding klingon"), "--encoding: unknown encoding");
}

TEST_CASE("stray bytes in the lines of a log that are skipped do no harm", "[silence]") {
  const Scratch scratch;
  scratch.run(
      R"((echo clean; cat $TESTDATA/tilings/edited.log) > a; (printf 'x \xff\xb2\n'; cat $TESTDATA/tilings/edited.log) > b)");
  const std::string clean = scratch.run("tilingcalc check a --soc 910b1 --dtype fp16 --json").out;
  REQUIRE_THAT(clean, has("depthA1"));
  CHECK(scratch.run("tilingcalc check b --soc 910b1 --dtype fp16 --json").out == clean);
  CHECK(scratch.run("tilingcalc check b --soc 910b1 --dtype fp16 --json --encoding gbk").out == clean);
}

TEST_CASE("a Markdown fence around pasted text changes nothing", "[silence]") {
  const Scratch scratch;
  scratch.run(kSilenceFiles);
  for (const std::string call :
       {"sweep in.csv", "sweep r.jsonl", "sweep r.json", "check r.json", "check r.csv", "run op.json"}) {
    CAPTURE(call);
    const Outcome clean = scratch.run("set " + call + "; tilingcalc $1 $2");
    const Outcome fenced = scratch.run("set " + call + "; (echo '```text'; cat $2; echo '```') | tilingcalc $1 -");
    CHECK(fenced.status == 0);
    CHECK(fenced.out == clean.out);
  }
}

TEST_CASE("a profile's point among decimal commas is ambiguous", "[silence]") {
  const Scratch scratch;
  const std::string header =
                        "Type;Duration(us);Input Shapes;Input Data Types;Input Formats;Output Shapes;Output Data "
                        "Types;Output Formats\n",
                    call = R"(;"16,32;32,64";"FLOAT16;FLOAT16";"ND;ND";"16,64";FLOAT16;ND)"
                           "\n";
  scratch.write("mixed.csv", header + "MatMul;410,5" + call + "MatMul;1.000" + call);
  scratch.write("points.csv", header + "MatMul;410.5" + call + "MatMul;1.000" + call);
  CHECK_THAT(scratch.run("tilingcalc sweep mixed.csv").err, has("mixed.csv:3: Duration(us): '1.000' is ambiguous"));
  CHECK_THAT(scratch.run("tilingcalc sweep points.csv").err, has("1 ok") && !has("warning"));
}
