#include <fmt/core.h>

#include "app/expect.hpp"

using namespace tilingcalc::test;

namespace {

// Prints the tiling of every M as CSV, once the plain struct and one with CANN 8.1's setters have agreed on it.
constexpr const char* kExportUser = R"(#include <stdio.h>
#include <string.h>
#include "fields.hpp"
#include "all.h"
struct Plain {
#define X(name) int32_t name;
  TILINGCALC_TILING_FIELDS(X)
#undef X
};
class Older {
#define mxTypePara reserved
#define SETTER(name) public: void set_##name(int32_t value) { name##_ = value; } int32_t name##_;
#define X(name) SETTER(name)
  TILINGCALC_TILING_FIELDS(X)
#undef X
#undef mxTypePara
};
template <class Plainly, class BySetters>
int print(int last, Plainly plainly, BySetters by_setters, uint64_t (*workspace)(int64_t), uint64_t (*key)(int64_t)) {
#define X(name) ",tiling." #name
  puts("m,block_dim,workspace_sizes,tiling_key" TILINGCALC_TILING_FIELDS(X));
#undef X
  for (int m = 0; m <= last + 1; ++m) {
    Plain plain;
    Older older;
    memset(&plain, 0x55, sizeof plain);
    memset(&older, 0x33, sizeof older);
    uint32_t block_dim = 0;
    const bool is_covered = m >= 1 && m <= last;
    if (plainly(m, plain, block_dim) != is_covered || by_setters(m, older, block_dim) != is_covered) return 1;
    if (!is_covered) continue;
    if (memcmp(&plain, &older, sizeof plain) != 0) return 1;
    printf("%d,%u,%llu,%llu", m, block_dim, (unsigned long long)workspace(m), (unsigned long long)key(m));
#define X(name) printf(",%d", plain.name);
    TILINGCALC_TILING_FIELDS(X)
#undef X
    puts("");
  }
  return 0;
}
int main(int, char** argv) {
#define RUN(name, last) \
  if (strcmp(argv[1], #name) == 0) return print(last, name<Plain>, name<Older>, name##_workspace_size, name##_tiling_key);
#include "runs.h"
  return 2;
}
)";

const std::vector<std::string> kExported{
    "--soc 910b3 --n 11008 --k 4096 --dtype bf16 --dtype-c bf16 --trans-b --l2 cold",
    "--soc 910b1 --n 4096 --k 1000 --distribution cyclic --bias",
    "--soc 950pr_9589 --n 2048 --k 7168 --dtype int8 --dtype-c bf16 --format-b nz --per-token",
    "--soc 310p3 --n 1024 --k 512 --dtype-c fp16",
    "--soc 910b4 --n 128 --k 16384 --dtype fp32 --trans-a --split-k --deterministic",
    "--soc 910b2 --n 1536 --k 2048 --dtype int8 --dtype-c bf16 --per-token --groups 16",
    "--soc 910b3 --n 2048 --k 1024 --dtype-a bf16 --dtype-b int8",
    "--soc 910b2 --n 256 --k 128 --batch 4 --mode mix"};

}  // namespace

TEST_CASE("an exported function gives every M a clean tiling within the tolerance, in either struct") {
  constexpr int kLast = 400;
  const Scratch scratch;
  std::string script = "set -e; cp '" + source_path("lib/core/tiling_fields.hpp") + "' fields.hpp\n";
  for (size_t i = 0; i < kExported.size(); ++i) {
    script += fmt::format("tilingcalc export --m 1:{2} {0} --name f{1} >> all.h; echo 'RUN(f{1}, {2})' >> runs.h\n",
                          kExported[i], i, kLast);
  }
  scratch.write("user.cpp", kExportUser);
  const Outcome built =
      scratch.run(script + "c++ -std=c++11 -pedantic -Wall -Wextra -Wshadow -Werror user.cpp -o user");
  INFO(built.err);
  REQUIRE(built.status == 0);
  for (size_t i = 0; i < kExported.size(); ++i) {
    const Outcome outcome = scratch.run(fmt::format(
        R"(set -eo pipefail; ./user f{1} > given.csv
           tilingcalc check given.csv {0} {3} --strict -o jsonl > checked.jsonl
           tilingcalc sweep --m 1:{2} {0} -o jsonl > own.jsonl
           jq -s --slurpfile own own.jsonl '[to_entries[] | .value as $it | $own[.key] as $best | select(
             $it.estimate.time_us <= 1.03 * $best.estimate.time_us and $it.findings == [] and
             $it.workspace_sizes[0] >= $best.workspace_parts.system and
             $it.block_dim == ($it.tiling.usedCoreNum / (if $it.request.mode == "mix" then 2 else 1 end) | ceil))] | length' checked.jsonl)",
        kExported[i], i, kLast,
        kExported[i].find("--dtype ") == std::string::npos && kExported[i].find("--dtype-a ") == std::string::npos
            ? "--dtype fp16"
            : ""));
    INFO(kExported[i] << "\n" << outcome.err);
    CHECK(outcome.out == fmt::format("{}\n", kLast));
  }
}

TEST_CASE("an operator ships an exported header") {
  const Scratch scratch;
  const std::string run_linear = "tilingcalc run --source op --soc 910b3 --json --strict --input bf16:";
  const Outcome outcome =
      scratch.run("cp -r \"$TESTDATA/operators/exported_linear\" op && tilingcalc export --m 1:8192 " + kExported[0] +
                  " --name up --out op/op_host/up.h && " + run_linear + "1000x4096");
  CHECK(outcome.status == 0);
  CHECK(json_at(outcome, "tiling.M") == "1000");
  CHECK(json_at(outcome, "tiling_key") ==
        json_at(scratch.run("tilingcalc matmul --json --m 1000 " + kExported[0]), "tiling_key"));
  CHECK(std::ranges::count(file_text(scratch.path("op/op_host/up.h")), '\n') <= 300);
  CHECK(scratch.run(run_linear + "8193x4096").status == 1);
}

TEST_CASE("a table gives a function for each row and chip, and its names stay out of the code") {
  const Scratch scratch;
  scratch.write("a*/ \\\n#error.csv", "layer,m,n,k\nmlp.up,1,512,256\nmlp.up,64,512,256\n\"0 */ down \\\",1,256,512\n");
  scratch.write("user.cpp", R"(#include "layers.h"
#include "fields.hpp"
#define X(name) int name;
struct Plain { TILINGCALC_TILING_FIELDS(X) } t;
uint32_t dim;
int main() {
  return mlp_up("ASCEND310B1", 64, t, dim) && dim == 1 && matmul_0_down_ascend910b3(9, t, dim) && t.Ka == 512 &&
         !mlp_up("Ascend910B31", 64, t, dim) && mlp_up_workspace_size("Ascend910B3", 1) == 16u << 20 ? 0 : 1;
})");
  const Outcome outcome = scratch.run("cp '" + source_path("lib/core/tiling_fields.hpp") + R"(' fields.hpp
      tilingcalc export a*/*.csv --m 1:64 --soc 910b3,310b1 > layers.h && c++ -std=c++11 -Wall -Werror user.cpp && ./a.out)");
  INFO(outcome.err);
  CHECK(outcome.status == 0);
}

TEST_CASE("a constant tiling is read back as the tiling of its shape") {
  const std::string request = " --soc 910b3 --dtype fp16 --m 128 --n 4096 --k 4096";
  const Outcome outcome = shell("tilingcalc export --constant --name kDecode" + request +
                                " | tilingcalc check - --strict --json" + request);
  CHECK(outcome.status == 0);
  const Outcome own = shell("tilingcalc matmul --json" + request);
  for (const char* path : {"tiling.stepKb", "tiling.depthA1", "tiling.dbL0C", "estimate.time_us"})
    CHECK(json_at(outcome, path) == json_at(own, path));
}

TEST_CASE("over a range, a pin holds where M is large enough, and the outer product keeps one order") {
  const Outcome pinned = shell("tilingcalc export --m 1:200 --n 64 --k 64 --base-m 128 --tolerance 50");
  CHECK(pinned.status == 0);
  CHECK_THAT(pinned.out, has("int32_t baseM;") && has("{16, ") && has("{112, "));

  const Outcome outer = shell("tilingcalc export --m 1:600 --n 2048 --k 64 --schedule outer");
  CHECK(outer.status == 0);
  CHECK_THAT(outer.out, !has("range.iterateOrder") && has("ScheduleType::OUTER_PRODUCT"));
  const bool is_order_1 = outer.out.find("launch.iterateOrder = 1;") != std::string::npos;
  CHECK_THAT(outer.out, has(is_order_1 ? "ORDER_N" : "ORDER_M") && !has(is_order_1 ? "ORDER_M" : "ORDER_N"));
}

TEST_CASE("what we write for a kernel compiles with the declarations of CANN 8.1 and of 9.1") {
  const Scratch scratch;
  const std::string outer = " --soc 910b3 --m 256 --n 2048 --k 64 --schedule outer --traverse n --bias";
  scratch.write("kernel.cpp", R"(#include "one.h"
#include "many.h"
#include "lib/matmul_intf.h"
#include "constant.h"
static_assert(kTiling.N == 2048 && kTilings[1].M == 128);
static_assert(kOuter.stepM == kTiling.stepM && kOuter.cfg.enableSetBias && !kPlain.cfg.enableSetBias);
static_assert(kOuter.cfg.scheduleType == ScheduleType::OUTER_PRODUCT && kOuter.cfg.iterateOrder == IterateOrder::ORDER_N);
using namespace AscendC;
void explained() {
#include "explained.h"
  static_assert(kConfig.iterateOrder == IterateOrder::ORDER_N);
}
void batched() {
#include "batched.h"
  static_assert(!kConfig.isBiasBatch);
}
)");
  const Outcome outcome = scratch.run(fmt::format(
      R"(set -e; tilingcalc matmul {0} -o cpp > one.h; tilingcalc sweep --m 64,128 --n 64 --k 64 -o cpp > many.h
      tilingcalc export --constant --name kOuter {0} > constant.h
      tilingcalc export --constant --name kPlain --soc 910b3 --m 64 --n 64 --k 64 >> constant.h
      declarations() {{ tilingcalc explain "$@" | sed -n '/using AType/,/> mm;/p'; }}
      declarations {0} > explained.h; declarations --m 16 --n 16 --k 16 --bias --batch 4 --batch-num 2 > batched.h
      for version in 81 91; do
        c++ -std=c++17 -Wall -Wextra -Wno-unused-variable -Werror -fsyntax-only -DCANN_VERSION=$version -I '{1}' kernel.cpp
      done)",
      outer, source_path("testdata/cann_stand_in")));
  INFO(outcome.err);
  CHECK(outcome.status == 0);
}

TEST_CASE("a weight-only header says which M takes which kernel, with its own types and steps") {
  const std::string header =
      shell("tilingcalc export --soc 910b3 --m 60:70 --n 2048 --k 512 --dtype-a bf16 --dtype-b int8").out;
  const size_t second = header.find("M 65 to 70 takes the expanding kernel, with TilingKey ");
  REQUIRE(second != std::string::npos);
  CHECK_THAT(header.substr(0, second), has("M 60 to 64 takes the MSD kernel") && has("ND, int8_t") &&
                                           has("first write each row") && !has("first expand"));
  CHECK_THAT(header.substr(second), has("ND, bfloat16_t") && has("first expand") && !has("first write each row"));
}

TEST_CASE("export refuses what it cannot serve, and writes nothing") {
  const Scratch scratch;
  scratch.write("twice.csv", "name,n,k\nup,64,64\nup,128,64\n");
  scratch.write("clash.csv", "name,n,k\nup,64,64\nup tiling key,128,64\n");
  for (const auto& [flags, part] : {std::pair{"--m 9:3", "reversed"},
                                    {"--m :3", "FIRST:LAST"},
                                    {"--m 1:4 --soc 910b", "Ascend910B4-1 (20 cube cores); Ascend910B1"},
                                    {"--m 0:3", "--m"},
                                    {"--m 1:64:2", "FIRST:LAST"},
                                    {"--m 1:2000000", "limit"},
                                    {"", "--m is missing"},
                                    {"--m 1:4 --tokens 1:8", "either --m or --tokens"},
                                    {"--m 1:4 --dtype fp16,int8", "only M and the chip"},
                                    {"--m 1:4 --name class", "cannot name a function"},
                                    {"--m 1:4 --name 模型", "no ASCII letter"},
                                    {"--m 1:4 --tolerance=-1", "--tolerance"},
                                    {"--m 1:4 --constant", "one shape"},
                                    {"--m 4 --constant --soc 310p3", "no constant tiling"},
                                    {"--m 1:4 twice.csv", "twice.csv:3: up names another request"},
                                    {"--m 1:4 clash.csv", "up_tiling_key"}}) {
    CAPTURE(flags);
    expect_bad_input(scratch.run(std::string("tilingcalc export --n 64 --k 64 --out out.h ") + flags), part);
  }
  const Outcome unserved = scratch.run("tilingcalc export --m 1:64 --n 64 --k 64 --base-m 128 --out out.h");
  CHECK(unserved.status == 1);
  CHECK_THAT(unserved.err, has("M = 64 has no tiling"));
  CHECK(scratch.run("ls").out == "clash.csv\ntwice.csv\n");
}
