#include "app/expect.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/core/tiling.hpp"

using namespace tilingcalc;
using namespace tilingcalc::test;

namespace {

Outcome matmul(const std::string& flags) { return shell("tilingcalc matmul " + flags); }
Outcome square(const std::string& flags) { return matmul("--m 1024 --n 1024 --k 1024 " + flags); }

}  // namespace

TEST_CASE("the table gives the answer first, and says which part a family stands for") {
  const Outcome outcome = square("--soc ascend910b");
  CHECK(outcome.status == 0);
  CHECK(outcome.err.empty());
  CHECK(outcome.out.starts_with("Matmul 1024 x 1024 x 1024 (M x N x K) on Ascend910B1\n"));
  CHECK(outcome.out.find("Block dim") < outcome.out.find("baseM"));
  CHECK_THAT(outcome.out, has("0 (MDL + cube)") && has("of  524032") && has("Ascend910B4-1 have 20") && !has("\x1b"));
}

TEST_CASE("JSON, JSON lines, CSV and bytes give one tiling") {
  const Outcome json = square("--json --trans_b --bias=true --dtype BF16");
  const std::string same = " --trans-b 1 --bias --dtype-a DT_BF16 --dtype-b bfloat16";
  const Value record = parse_json(json.out, "output");
  CHECK(record == parse_json(square("-o jsonl" + same).out, "output"));
  CHECK(json_at(json, "workspace_sizes") == "[16777216]");
  CHECK(json_at(json, "request.dtype_c") == "float32");
  CHECK(json_at(json, "request.cores") == "null");
  CHECK(json_at(json, "resolved.cores") == "24");

  const std::string bytes = square("-o bin" + same).out, csv = square("-o csv" + same).out;
  REQUIRE(bytes.size() == 200);
  const auto names = split(split(csv, '\n').at(0), ','), cells = split(split(csv, '\n').at(1), ',');
  const Value& tiling = *record.find("tiling");
  REQUIRE(tiling.keys().size() == 50);
  for (size_t i = 0; i < kFields.size(); ++i) {
    CHECK(tiling.keys()[i] == name_of(kFields[i]));
    CHECK(tiling.items()[i].as_integer() == tiling_from_bytes(bytes)[kFields[i]]);
    CHECK(tiling.items()[i].as_text() ==
          cells.at(std::ranges::find(names, "tiling." + tiling.keys()[i]) - names.begin()));
  }
}

TEST_CASE("mix mode shows cores allowed, cores used and block dim apart") {
  CHECK_THAT(matmul("--soc 910b3 --mode mix --m 192 --n 64 --k 64 --single-m 64 --single-n 64").out,
             has("Block dim   2\n") && has("3 used of 40 allowed in mix mode"));
}

TEST_CASE("no tiling is exit 1, with the reason and the way out in every format") {
  const std::string flags = "--m 12 --n 256 --k 256 --cores 1 --base-m 128 ";
  const Outcome json = matmul(flags + "--json");
  CHECK(json.status == 1);
  CHECK(json_at(json, "status") == "failed");
  CHECK(json_at(json, "tiling") == "null");
  CHECK(json_at(json, "findings.0.nearest.0.base_m") == "16");
  CHECK_THAT(matmul(flags).out, has("try --base-m 16"));

  const Scratch scratch;
  const Outcome bytes = scratch.run("tilingcalc matmul " + flags + "-o bin --out t.bin; echo $?; ls");
  CHECK(bytes.out == "1\n");
  CHECK_THAT(bytes.err, has("at most 16"));
}

TEST_CASE("bad flags get one clear line") {
  for (const auto& [flags, part] : std::initializer_list<std::pair<const char*, const char*>>{
           {"--m 0", "--m: '0' is too small"},
           {"--m -5", "--m: '-5' is too small"},
           {"--m -1", "dynamic"},
           {"--m 1.5", "not a whole number"},
           {"--m 2147483648", "the limit is 2147483647"},
           {"--m 99999999999999999999999", "too large"},
           {"--m ''", "empty"},
           {"--m", "needs a value"},
           {"", "give --m"},
           {"--m 1 --m 2", "given twice"},
           {"--m 1 stray", "unexpected argument 'stray'"},
           {"--m 1 --dtpye fp16", "did you mean --dtype?"},
           {"--m 1 --dtype fp17", "unknown dtype 'fp17'"},
           {"--m 1 --dtype complex32", "has no type complex32"},
           {"--m 1 --format-a xy", "unknown format 'xy'"},
           {"--m 1 --bias=maybe", "not a switch"},
           {"--m 1 --soc asend910b3", "did you mean Ascend910B3?"},
           {"--m 1 --soc ascend910a", "does not support"},
           {"--m 1 --soc $'a\\nb'", "'a\\x0ab'"},
           {"--m 1 --soc 910b3 --cores 24", "Ascend910B3 has 20 cube cores"},
           {"--m 1 --l1-size 1MiB", "has 524288"},
           {"--m 8 --org-m 4", "org_m 4 is smaller than m 8"},
           {"--m 1 --platform missing.yaml", "missing.yaml: No such file"},
           {"--m 1 --platform .", "Is a directory"},
           {"--m 1 --platform /dev/zero", "larger than the limit"},
           {"--m 1 --platform x --soc 310p", "either --soc or --platform"},
           {"--m 1 --compiled-json '{'", "not valid JSON"},
           {"--m 1 -o xml", "unknown format 'xml'"},
           {"--m 1 --out no/such/folder", "cannot write"},
           {"--m 1 >/dev/full", "No space left"}}) {
    CAPTURE(flags);
    expect_bad_input(matmul(std::string("--n 16 --k 16 ") + flags), part);
  }
  expect_bad_input(shell("tilingcalc matmull"), "did you mean matmul?");
}

TEST_CASE("the log follows ASCEND_GLOBAL_LOG_LEVEL, with the vendor's keywords") {
  const auto log_at = [](const std::string& level, const std::string& flags) {
    return shell("ASCEND_GLOBAL_LOG_LEVEL=" + level + " tilingcalc matmul --m 12 --n 64 --k 64 " + flags).err;
  };
  CHECK_THAT(log_at("1", ""), has("MatmulTiling: M             = 12") && has("MatmulTiling: usedL1Size"));
  CHECK(log_at("2", "").empty());
  CHECK_THAT(log_at("2", "--base-m 128"), has("MatmulApi Tiling: error [request]") && has("try --base-m 16"));
  CHECK_THAT(log_at("3", "--base-m 128"), !has("MatmulApi Tiling"));
}

TEST_CASE("the compiled JSON overrides the profile, from a file or inline") {
  CHECK(square("--json --compiled-json '{}'").out == square("--json").out);
  const Scratch scratch;
  scratch.write("info.json", R"({"hardware_info": {"CORE_NUM": 2, "L0C_SIZE": 16384}})");
  const Outcome outcome = scratch.run("tilingcalc matmul --m 1024 --n 1024 --k 1024 --json --compiled-json info.json");
  CHECK(json_at(outcome, "block_dim") == "2");
  CHECK(std::stoi(json_at(outcome, "tiling.shareL0CSize")) <= 16384);
  CHECK_THAT(outcome.out, !has("info.json"));
}

TEST_CASE("a printed profile reads back, and gives the same record") {
  const Outcome outcome = shell(
      "tilingcalc soc 310p1 -o yaml >p.yaml && tilingcalc matmul --m 1024 --n 1024 --k 1024 --json --platform p.yaml");
  CHECK(outcome.out == square("--json --soc 310p1").out);
  CHECK(json_at(square("--json --platform $TESTDATA/profiles/half-l1.yaml"), "resolved.l1_size") == "261888");
  CHECK_THAT(shell("tilingcalc soc").out, has("Ascend910B4-1") && has("Ascend350_354f") && !has("Ascend910A"));
  CHECK(json_at(shell("tilingcalc soc 910B4-1 --json"), "cube_cores") == "20");
}

TEST_CASE("profiles with tiny and enormous figures give a tiling or a reason") {
  const auto with = [](const std::string& lines) {
    return shell("printf 'extends: 910b1\\n" + lines +
                 "' >p.yaml; tilingcalc matmul --m 100000 --n 100000 --k 100000 --bias --json --platform p.yaml");
  };
  CHECK(json_at(with("l1_size: 1"), "findings.0.rule") == "l1");
  CHECK(json_at(with("l0a_size: 512\\nl0b_size: 512\\nl0c_size: 1024\\nl1_size: 1344\\nl2_size: 0\\nclock_mhz: 1"),
                "status") == "ok");
  CHECK(json_at(with("cube_cores: 1024\\nl1_size: 256M\\nl0a_size: 256M\\nl0b_size: 256M\\nl0c_size: 256M\\nclock_mhz: "
                     "1000000"),
                "status") == "ok");
  expect_bad_input(with("l0c_size: 0"), "p.yaml:2: l0c_size");
}
