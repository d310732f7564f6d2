#include "support/catch.hpp"
#include "support/shell.hpp"
#include "tilingcalc/core/json.hpp"

using namespace tilingcalc;
using namespace tilingcalc::test;

namespace {

constexpr const char* kPinned =
    " --m 512 --n 1024 --k 512 --cores 8 --bias --single-m 256 --single-n 256 --base-m 128 --base-n 256 --base-k 64";

Value record_from(const std::string& script, int status = 0) {
  const Outcome outcome = shell(script);
  INFO(outcome.err);
  REQUIRE(outcome.status == status);
  return parse_json(outcome.out, "output");
}

const Value& at(const Value& value, std::initializer_list<const char*> path) {
  const Value* inner = &value;
  for (const char* key : path) {
    inner = inner->find(key);
    INFO(key);
    REQUIRE(inner != nullptr);
  }
  return *inner;
}

}  // namespace

TEST_CASE("each core's row has the offsets to hold against a kernel that takes singleCoreN for C's pitch") {
  const Value record = record_from(std::string("tilingcalc explain --json") + kPinned);
  const std::vector<Value>& cores = at(record, {"explain", "cores"}).items();
  REQUIRE(cores.size() == 8);
  CHECK(to_json(at(cores[3], {"block"})) == R"({"m":1,"n":1,"k":0})");
  CHECK(to_json(at(cores[3], {"offset"})) == R"({"a":131072,"b":256,"c":262400,"bias":256})");
  CHECK_THAT(shell(std::string("tilingcalc explain") + kPinned).out, has("not the block's: A 512, B 1024, C 1024."));
}

TEST_CASE("a pinned choice stands beside ours, with balance, padding and bytes moved") {
  const std::string request = " --soc 310p --dtype int8 --m 16 --n 4096 --k 4096";
  const Value record = record_from("tilingcalc explain --json --base-n 32" + request);
  const Value& rival = at(record, {"explain", "rivals"}).items().at(0);
  CHECK(at(record, {"tiling", "baseN"}).as_integer() == 32);
  CHECK(at(rival, {"kind"}).as_text() == "unpinned");
  CHECK(at(rival, {"tiling"}) == at(record_from("tilingcalc matmul --json" + request), {"tiling"}));
  CHECK(at(rival, {"work", "balance"}).as_real() > 0);
  CHECK(at(rival, {"work", "padding"}).as_real() == 0);
  CHECK(at(rival, {"estimate", "bytes_moved"}).as_real() > 4096 * 4096);
  CHECK_THAT(shell("tilingcalc explain --base-n 32" + request).out,
             has("ours without pins") && has("balance  padding") && has("uncalibrated"));
}

TEST_CASE("runners-up come with reasons, and --top says how many") {
  const Value record = record_from("tilingcalc explain --m 2048 --n 2048 --k 2048 --top 3 --json");
  const std::vector<Value>& rivals = at(record, {"explain", "rivals"}).items();
  REQUIRE(rivals.size() == 2);
  for (const Value& rival : rivals) {
    CHECK(at(rival, {"kind"}).as_text() == "runner-up");
    CHECK(!at(rival, {"reason"}).as_text().empty());
  }
}

TEST_CASE("a tiling is explained from JSON, from its own output, and from bytes within a dump") {
  const std::string matmul = std::string("tilingcalc matmul") + kPinned;
  const Value expected = record_from(std::string("tilingcalc explain --json") + kPinned);
  CHECK(record_from(matmul + " --json | tilingcalc explain - --json | tilingcalc explain - --json")
            .find("explain")
            ->items() == at(expected, {"explain"}).items());
  const Value dumped =
      record_from("{ printf 12345678; " + matmul +
                  " -o bin; } > d.bin; tilingcalc explain d.bin --soc 910b1 --dtype fp16 --offset 2 --json");
  CHECK(at(dumped, {"explain", "cores"}) == at(expected, {"explain", "cores"}));
  CHECK(at(dumped, {"explain", "assumed", "dtype_c"}).as_text() == "float32");
}

TEST_CASE("an edit that overfills a buffer is shown, with exit status 1") {
  const Outcome outcome = shell(std::string("tilingcalc explain --set baseK=512") + kPinned);
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.out, has("error [l0b]") && has("too much: B") && has("\n  ours "));
  CHECK_THAT(outcome.err, !has("error"));
  CHECK(shell(std::string("tilingcalc explain --set baseK=0 -o html") + kPinned).status == 1);
}

TEST_CASE("a request without a tiling is explained by its smallest blocks and the ways out") {
  const std::string command =
      "tilingcalc explain --soc 950 --m 128 --n 1728 --k 8192 --pos-a tscm --pos-b tscm --format-a nz --format-b nz";
  const Outcome outcome = shell(command);
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.out, has("with the smallest blocks allowed\n  L1 ") && has("too much: A") &&
                              has("What would give it a tiling"));
  const Value record = record_from(command + " --json", 1);
  const Value& l1 = at(record, {"explain", "buffers"}).items().at(0);
  CHECK(at(l1, {"used"}).as_integer() > at(l1, {"capacity"}).as_integer());
}

TEST_CASE("bad usage is refused") {
  CHECK_THAT(shell("tilingcalc explain").err, has("give a FILE"));
  const Outcome outcome = shell(std::string("tilingcalc explain --offset 2") + kPinned);
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, has("--offset needs a FILE"));
}

TEST_CASE("the page needs nothing else, and keeps a file's text as text") {
  const Outcome outcome = shell(std::string("tilingcalc matmul --json") + kPinned +
                                R"( | sed 's|"Matmul"|"<script>x</script>"|' | tilingcalc explain - -o html)");
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.out, has("&lt;script&gt;x") && has("<title>core 7: 256 x 256 at row 256, column 768</title>"));
  for (const char* outside : {"<script", "src=", "href=", "url(", "http"}) CHECK_THAT(outcome.out, !has(outside));
}

TEST_CASE("-o cpp compiles to the tiling's bytes, whatever the operator is called") {
  const Scratch scratch;
  scratch.write("main.cpp", R"(#include <cstdio>
#include "tiling.h"
int main() { return std::fwrite(&kTiling, sizeof kTiling, 1, stdout) == 1 ? 0 : 1; }
)");
  const std::string matmul = std::string("tilingcalc matmul") + kPinned;
  const Outcome outcome =
      scratch.run("set -e; " + matmul +
                  R"( --json | sed 's|"Matmul"|"a\\n#error \\\\"|' | tilingcalc explain - -o cpp > tiling.h; )" +
                  "${CXX:-c++} -std=c++17 -Wall -Werror -I '" + source_path("lib/cann/include") +
                  "' main.cpp -o main; " + matmul + " -o bin | cmp - <(./main)");
  INFO(outcome.err);
  CHECK(outcome.status == 0);
  CHECK(shell("tilingcalc matmul --m 12 --n 64 --k 64 --base-m 128 -o cpp").out.empty());
}
