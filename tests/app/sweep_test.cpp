#include "app/expect.hpp"
#include "tilingcalc/core/numbers.hpp"

using namespace tilingcalc;
using namespace tilingcalc::test;

namespace {

// Enough rows for many batches, with failed and unreadable ones among them.
const std::string kRows = R"(awk 'BEGIN { print "name,m,n,k,base_m"
  for (i = 1; i <= 900; i++) print "r" i "," (i % 97 ? i * 7 : "x") ",512," (i % 5 + 1) * 256 "," (i % 89 ? "" : 8192) }' >rows.csv
)";

}  // namespace

TEST_CASE("flags give their product, in the order of the keys", "[sweep]") {
  const Outcome outcome = shell(
      "tilingcalc sweep --trans-b 0,1 --k 64 --n 32 --m 16:32:x2 --soc 910b3,310p3 -o csv --fields soc,m,trans_b");
  CHECK(outcome.status == 0);
  CHECK(outcome.out ==
        "soc,m,trans_b\nAscend910B3,16,0\nAscend910B3,16,1\nAscend910B3,32,0\nAscend910B3,32,1\n"
        "Ascend310P3,16,0\nAscend310P3,16,1\nAscend310P3,32,0\nAscend310P3,32,1\n");
  CHECK(outcome.err == "tilingcalc: 8 requests: 8 ok\n");
}

TEST_CASE("a sweep's record is that of matmul", "[sweep]") {
  const std::string flags = " --m 100 --n 200 --k 300 --dtype int8 --bias --l1-size 256KiB -o ";
  for (const char* format : {"jsonl", "csv"}) {
    CHECK(shell("tilingcalc sweep" + flags + format).out == shell("tilingcalc matmul" + flags + format).out);
  }
}

TEST_CASE("flags fill in what a file leaves out", "[sweep]") {
  const Outcome outcome = shell(R"(printf 'm,k,dtype\n1,8,\n2,8,int8\n' |
    tilingcalc sweep - --n 16 --k 4 --dtype fp16,bf16 -o csv --fields m,n,k,dtype)");
  CHECK(outcome.out == "m,n,k,dtype\n1,16,8,float16\n1,16,8,bfloat16\n2,16,8,int8\n");
  CHECK_THAT(outcome.err, has("--k was not used"));
}

TEST_CASE("the output is the same at any job count", "[sweep]") {
  const std::string format = GENERATE("table", "csv", "json", "html");
  const Scratch scratch;
  const Outcome one = scratch.run(kRows + "tilingcalc sweep rows.csv --jobs 1 -o " + format);
  const Outcome many = scratch.run("tilingcalc sweep rows.csv --jobs 7 -o " + format);
  CHECK(one.status == 2);
  CHECK_THAT(one.err, has("900 requests on Ascend910B1: 881 ok, 10 failed, 9 invalid"));
  CHECK((one.out == many.out));
  CHECK(one.err == many.err);
  if (format == "json") CHECK(json_at(one, "899.name") == "r900");
}

TEST_CASE("a row that fails keeps its line and reason, and the worst status is returned", "[sweep]") {
  const std::string rows = R"(printf 'm,n,k,base_m\n12,64,64,128\n\n64,64,64,\n)";
  const Outcome failed = shell(rows + "' | tilingcalc sweep - --json");
  CHECK(failed.status == 1);
  CHECK(json_at(failed, "0.line") == "2");
  CHECK(json_at(failed, "1.status") == "ok");

  const Outcome invalid = shell(rows + "0,1,1,' | tilingcalc sweep -");
  CHECK(invalid.status == 2);
  CHECK_THAT(invalid.out, has("invalid, line 5: m: '0' is too small"));
  CHECK_THAT(invalid.err, has("standard input:5: m:"));
  CHECK(json_at(shell(rows + "0,1,1,' | tilingcalc sweep - --json --fields m"), "2.line") == "5");
}

TEST_CASE("results read back give the same results", "[sweep]") {
  const std::string format = GENERATE("csv", "json", "jsonl");
  const std::string file = GENERATE("layers.csv", "test_kit.csv");
  const Scratch scratch;
  const Outcome first =
      scratch.run("tilingcalc sweep $TESTDATA/requests/" + file + " --soc 910b3 -o " + format + " | tee first");
  const Outcome second = scratch.run("tilingcalc sweep first -o " + format);
  CHECK(second.status == 0);
  CHECK(second.out == first.out);
  CHECK_THAT(second.err, !has("warning"));
}

TEST_CASE("a tiling key above 2^63 is carried exactly", "[sweep]") {
  const std::string key = "10000000000000000021";
  const std::string row = R"(echo '{"m":1,"n":1,"k":1,"key":)" + key + "}' | tilingcalc sweep - ";
  CHECK(json_at(shell(row + "--json"), "0.key") == key);
  CHECK(shell(row + "-o csv --fields key").out == "key\n" + key + "\n");
  CHECK_THAT(shell("tilingcalc sweep $TESTDATA/requests/test_kit.csv").out, has(key));
}

TEST_CASE("a profile's measured time stands beside the estimate", "[sweep]") {
  const Outcome outcome = shell("tilingcalc sweep $TESTDATA/requests/op_summary.csv --soc 910b3 --json");
  const double estimate = std::stod(json_at(outcome, "0.estimate.time_us"));
  CHECK(std::stod(json_at(outcome, "0.gain_us")) == Approx(2 * (950 - estimate)).margin(0.01));
  CHECK_THAT(outcome.err, has("on up_0, 2048 x 4096 x 1024: measured 950 us"));
  CHECK_THAT(outcome.err, !has("MHz"));
}

TEST_CASE("carried text stays text", "[sweep]") {
  const std::string rows = R"(printf 'm,n,k,@name,measured_us\n1,1,1,=1+1\033[2J,\n' | tilingcalc sweep - )";
  CHECK_THAT(shell(rows + "-o csv").out, has(",'@name,"));
  CHECK_THAT(shell(rows + "-o csv").out, has("\"'=1+1"));
  CHECK_THAT(shell(rows).out, has("=1+1\\x1b[2J"));
  const Outcome page = shell(R"(printf 'm,n,k,name,measured_us\n1,1,1,<script>,9999\n' | tilingcalc sweep - -o html)");
  CHECK_THAT(page.out, has("&lt;script&gt;") && !has("<script"));
}

TEST_CASE("a late column that CSV has no room for draws a warning", "[sweep]") {
  const Outcome outcome =
      shell(R"({ yes '{"m":1}' | head -300; echo '{"m":1,"tag":1}'; } | tilingcalc sweep - --n 1 --k 1 -o csv)");
  CHECK_THAT(outcome.err, has("'tag' is left out"));
}

TEST_CASE("rows are answered while the input is still open", "[sweep]") {
  const Outcome outcome = shell(R"(coproc tilingcalc sweep - -o jsonl --fields m
    printf 'm,n,k\n5,5,5\n' >&"${COPROC[1]}"
    read -r -t 60 answer <&"${COPROC[0]}"
    echo "$answer")");
  CHECK(outcome.out == "{\"m\":5}\n");
}

TEST_CASE("a closed pipe ends quietly, and a full disk is an error", "[sweep]") {
  const std::string endless = "tilingcalc sweep --m 1:10000 --n 1:10000 --k 64";
  for (const char* before : {"", "trap '' PIPE; "}) {
    const Outcome piped = shell(before + endless + " | head -2");
    CHECK(std::ranges::count(piped.out, '\n') == 2);
    CHECK(piped.err.empty());
  }
  expect_bad_input(shell(endless + " >/dev/full"), "No space left");
}

TEST_CASE("--out is written whole or not at all", "[sweep]") {
  const Scratch scratch;
  scratch.write("out.csv", "old\n");
  const std::string endless = "tilingcalc sweep --m 1:10000 --n 1:10000 --k 64 -o csv --out out.csv";
  expect_bad_input(scratch.run("ulimit -f 64; " + endless), "cannot write out.csv");
  expect_bad_input(scratch.run(R"(echo '[{"m":1,"n":1,"k":1}, oops' | tilingcalc sweep - --out out.csv)"),
                   "not valid JSON");
  scratch.run(endless + " & for _ in {1..600}; do [ -s out.csv.part* ] && break; sleep 0.1; done; kill $!; wait");
  CHECK(scratch.run("echo out.csv*; cat out.csv").out == "out.csv\nold\n");
  CHECK(scratch.run("tilingcalc sweep --m 1,2 --n 1 --k 1 --fields m -o csv --out out.csv; cat out.csv").out ==
        "m\n1\n2\n");
}

TEST_CASE("bad flags are refused before any row", "[sweep]") {
  const std::string sweep = "tilingcalc sweep --m 1 --n 1 ";
  expect_bad_input(shell(sweep), "--k is missing");
  expect_bad_input(shell(sweep + "--source op_host"), "--k is missing");
  expect_bad_input(shell(sweep + "--source op_host --input fp16:mxk"), "--k is missing");
  expect_bad_input(shell(sweep + "--k 8:4"), "--k: '8:4'");
  expect_bad_input(shell(sweep + "--k 1 --soc 910b1,910b7"), "unknown chip '910b7'");
  expect_bad_input(shell(sweep + "--k 1 --fields m,blok_dim"), "did you mean block_dim?");
  expect_bad_input(shell(sweep + "--k 1 --jobs 0"), "--jobs");
  expect_bad_input(shell(sweep + "--k 1 --op Add"), "--source");
  expect_bad_input(shell(sweep + "missing.csv"), "missing.csv: No such file");
  expect_bad_input(shell(sweep + "."), "Is a directory");
  expect_bad_input(shell(sweep + "$TESTDATA/requests/layers.csv --input-format profiler"), "a capture needs");
}

TEST_CASE("the plot follows the swept size, shows gaps, and stays small", "[sweep]") {
  const Outcome few = shell("tilingcalc sweep --m 512 --n 16:256:16 --k 512 --base-n 64 --dtype fp16,int8 -o html");
  CHECK_THAT(few.out,
             has("sweep along n") && has("dtype=int8") && has("<polyline") && has("n=16 dtype=float16: error"));
  CHECK_THAT(shell("tilingcalc sweep $TESTDATA/requests/layers.csv -o html").out, has("along the rows"));
  const Outcome many = shell("tilingcalc sweep --m 1:6000 --n 16 --k 16 -o html");
  CHECK_THAT(many.out, has("thinned"));
  CHECK(many.out.size() < 60'000);
  CHECK(many.out.size() > 15'000);
}

TEST_CASE("a sweep of a user's operator goes on after a crash", "[sweep]") {
  const Scratch scratch;
  const std::string sweep = "XDG_CACHE_HOME=$PWD tilingcalc sweep --source $TESTDATA/operators/faulty/op_host --json ";
  const Outcome ranged = scratch.run(sweep + "--input float16:m --attr fault=abort --attr from=10 --m 8,16,4");
  CHECK(ranged.status == 1);
  CHECK(json_at(ranged, "1.status") == "failed");
  CHECK(json_at(ranged, "2.status") == "ok");
  CHECK(json_at(ranged, "2.inputs.x") == "float16:4");

  scratch.write(
      "calls.jsonl",
      R"({"op": "Faulty", "case_name": "a", "input_desc": [{"shape": [3], "type": "half"}], "attr": {"fault": "none"}})");
  const Outcome described = scratch.run(sweep + "calls.jsonl");
  CHECK(json_at(described, "0.status") == "ok");
  CHECK(json_at(described, "0.case_name") == "a");
}

TEST_CASE("CSV numbers are written as JSON has them", "[sweep]") {
  const Outcome outcome = shell(R"(for x in 0.001 0.05 12.34 1000.5 7 0.00001 1e300 -2.5 -7 123456789.012; do
    echo "{\"m\": 1, \"x\": $x}"; done | tilingcalc sweep - --n 1 --k 1 -o csv --fields x | xargs)");
  CHECK(outcome.out == "x 0.001 0.05 12.34 1000.5 7 1e-05 1e+300 -2.5 -7 123456789.012\n");
}

TEST_CASE("a runtime_kb file's name gives the chip, unless a flag does", "[sweep]") {
  const std::string sweep = "tilingcalc sweep $TESTDATA/tilings/*_runtime_kb.json --json";
  CHECK(json_at(shell(sweep), "0.soc") == "Ascend910B3");
  CHECK(json_at(shell(sweep + " --soc 910b1,910b4"), "1.soc") == "Ascend910B4");
}

TEST_CASE("a table with counts of calls gets a total for each chip") {
  const Scratch scratch;
  scratch.write("in.csv", "Layer,Count,m,n,k\nbig,3,512,4096,4096\nonce,,64,64,64\nodd,many,64,64,64\n");
  const Outcome outcome = scratch.run("tilingcalc sweep in.csv --soc 910b1,910b3 --json");
  const auto time_at = [&](const std::string& row) {
    return Value(json_at(outcome, row + ".estimate.time_us")).as_real();
  };
  CHECK_THAT(outcome.err, has("total on Ascend910B1: an estimated " + format_time(3 * time_at("0") + time_at("2")) +
                              " without 1 of the rows"));
  CHECK_THAT(outcome.err, has("total on Ascend910B3: an estimated " + format_time(3 * time_at("1") + time_at("3"))));
  CHECK_THAT(outcome.err, has("calls; big 9"));
  scratch.write("own.csv", "calls,m,n,k\n1,128,64,64\n1,,64,64\n");
  CHECK_THAT(scratch.run("tilingcalc sweep own.csv --m 1,512").err,
             has("no totals: --m has several") && !has("total on"));
}

TEST_CASE("values that go by one name do not share a total") {
  const Scratch scratch;
  scratch.write("in.csv", "calls,m,n,k\n1,512,4096,4096\n2,64,64,64\n");
  scratch.write("few.yaml", "extends: ascend910b1\ncube_cores: 2\n");
  scratch.write("all.yaml", "extends: ascend910b1\n");
  const auto totals = [&](const std::string& flags) {
    return scratch.run("tilingcalc sweep in.csv " + flags + " 2>&1 | grep 'total on'").out;
  };
  const std::string few = totals("--platform few.yaml"), all = totals("--platform all.yaml");
  CHECK(few != all);
  CHECK(totals("--platform few.yaml,all.yaml") == few + all);
  CHECK(totals("--soc 910b,910b1") == all + all);
  CHECK_THAT(scratch.run("tilingcalc sweep in.csv --platform few.yaml,all.yaml").err,
             has("several values of --platform are called 'Ascend910B1'"));
  CHECK_THAT(scratch.run("tilingcalc sweep in.csv --platform all.yaml,$TESTDATA/profiles/half-l1.yaml").err,
             !has("warning"));
}

TEST_CASE("a row's name leads its line, and Chinese names line up") {
  const Scratch scratch;
  scratch.write("in.csv", "m,n,k,layer\n64,64,64,注意力\n128,64,64,ffn_up\n");
  CHECK_THAT(scratch.run("tilingcalc sweep in.csv").out,
             has("layer        m") && has("\n注意力      64") && has("\nffn_up     128"));
  CHECK_THAT(scratch.run("tilingcalc sweep in.csv -o html").out, has("ffn_up row=2: "));
}

TEST_CASE("a table says what its estimates rest on") {
  const std::string decode = "tilingcalc sweep --m 1 --n 12288 --k 4096 --trans-b --soc ";
  CHECK_THAT(shell(decode + "910b3").err, !has("calibrated"));
  CHECK_THAT(shell(decode + "310b1").err, has("the estimate is uncalibrated"));
}

TEST_CASE("a row that fails keeps its cells in Markdown, and stops C++ from compiling") {
  const std::string sweep = "tilingcalc sweep --m 8,64 --n 64 --k 64 --base-m 64 -o ";
  const Outcome table = shell(sweep + "markdown");
  CHECK_THAT(table.out, has("| failed: error"));
  CHECK_THAT(table.out, has("\n\n- 2 requests on Ascend910B1: 1 ok, 1 failed\n"));
  for (const std::string_view line : split(std::string_view(table.out).substr(0, table.out.find("\n\n")), '\n'))
    CHECK(std::ranges::count(line, '|') == 11);
  CHECK_THAT(shell(sweep + "cpp").out, has("\n#error ") && has(".M = 64,") && !has(".M = 8,"));
}

TEST_CASE("an option of another command is sent there") {
  expect_bad_input(shell("tilingcalc sweep --m 1 --n 1 --k 1 --verify"), "it goes with matmul");
}

TEST_CASE("sweep lists rivals as ranked rows that keep their names, and looks further when asked") {
  const Scratch scratch;
  scratch.write("in.csv", "name,m,n,k\nup,1000,2000,3000\n");
  const std::string sweep = "tilingcalc sweep in.csv --format-b nz --top 3 ";
  CHECK(scratch.run(sweep + "-o csv --fields name,conventional").out ==
        "name,conventional,rank\nup,1,1\nup,1,2\nup,1,3\n");
  CHECK(parse_json(scratch.run(sweep + "-o json --fields name").out, "out").items().size() == 3);
  CHECK(json_at(scratch.run(sweep + "-o jsonl"), "runners_up.1.conventional") == "true");
  CHECK_THAT(scratch.run(sweep).out, has("rank"));
  CHECK_THAT(shell("tilingcalc sweep --m 16 --n 288 --k 7168 --wide").out, has("unconventional"));
  CHECK_THAT(shell("tilingcalc explain --m 96 --n 18 --k 14201 --dtype fp32").out, has("no timing backs it"));
}

TEST_CASE("a user's own rank does not hide that of the runners-up") {
  const Scratch scratch;
  scratch.write("in.csv", "rank,m,n,k\n7,640,640,640\n");
  CHECK(scratch.run("tilingcalc sweep in.csv --top 2 -o csv --fields input_rank").out == "input_rank,rank\n7,1\n7,2\n");
}

TEST_CASE("a file that --out replaces keeps its permissions") {
  const Scratch scratch;
  scratch.write("shared.csv", "old\n");
  scratch.run("chmod 664 shared.csv; umask 077; tilingcalc sweep --m 1 --n 1 --k 1 -o csv --out shared.csv");
  CHECK(scratch.run("stat -c %a shared.csv; grep -c Matmul shared.csv").out == "664\n1\n");
}
