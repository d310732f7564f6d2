// Operators inside a repository that is laid out as the vendor's are.
#include "app/expect.hpp"

using namespace tilingcalc::test;

namespace {

// It includes little, so that it compiles quickly.
std::string registering(const std::string& key, const std::string& declarations = "") {
  return "#include \"register/op_impl_registry.h\"\n" + declarations +
         "\nstatic ge::graphStatus Tile(gert::TilingContext* context) {\n  return context->SetTilingKey(" + key +
         ");\n}\nIMPL_OP_OPTILING(Keyed).Tiling(Tile);\n";
}

}  // namespace

TEST_CASE("an operator's folder is enough, and each chip gets its own architecture") {
  const Scratch scratch;
  const std::string run_scale =
      "tilingcalc run --source repository/norm/row_scale --json --input float:100x30000 -v --soc ";
  const Outcome older = scratch.run("cp -r \"$TESTDATA/repository\" . && " + run_scale + "910b3");
  CHECK(json_at(older, "tiling_key") == "2200");
  CHECK(json_at(older, "block_dim") == "34");
  CHECK_THAT(older.err, has("aclnn_row_scale.cpp: it is of the aclnn API") &&
                            has("arch35/row_scale_tiling.cpp: it is for another") &&
                            has("took repository/common/src/row_split.cpp, for demo::SplitRows"));
  CHECK(json_at(scratch.run(run_scale + "950"), "tiling_key") == "3500");

  const Outcome edited = scratch.run("echo '// edited' >> repository/common/src/row_split.cpp; " + run_scale +
                                     "910b3 2>&1 | grep -c '(compiled)'");
  CHECK(edited.out == "1\n");
  const Outcome swept = scratch.run(
      "tilingcalc sweep --source repository/norm/row_scale --input float:mx64 --m 8 --soc 910b1,950 --fields "
      "tiling_key -o csv");
  CHECK(swept.out == "tiling_key\n2200\n3500\n");
  const Outcome refused =
      scratch.run("tilingcalc run --source repository/norm/row_scale --json --input float:2x3x4 --soc 910b3");
  CHECK(refused.status == 1);
  CHECK_THAT(json_at(refused, "findings.0.message"), has("x has rank 3, expected 2"));
}

TEST_CASE("an operator that registers once has all of its folders, and one that registers twice is refused") {
  const Scratch scratch;
  scratch.write("op/op_host/tiling.cpp", registering("added + own()", "int added = 0; int own();"));
  scratch.write("op/op_host/arch22/own.cpp", "int own() { return 22; }");
  scratch.write("op/op_host/arch35/own.cpp", "int own() { return 35; }");
  scratch.write("op/op_host/arch35/added.cpp", "extern int added; static int done = added = 100;");
  scratch.write("op/op_host/api.h", "#include \"opdev/op_log.h\"\n");
  scratch.write("op/op_host/api.cpp", "#include \"api.h\"\n");
  CHECK(json_at(scratch.run("tilingcalc run --source op --soc 310p --json"), "tiling_key") == "122");

  scratch.write("op/op_host/arch22/again.cpp", registering("1"));
  expect_bad_input(scratch.run("tilingcalc run --source op --soc 310p"),
                   "from op/op_host/tiling.cpp and from op/op_host/arch22/again.cpp");
  scratch.write("new/op_host/arch35/tiling.cpp", registering("1"));
  expect_bad_input(scratch.run("tilingcalc run --source new --soc 910b"),
                   "a tiling only in arch35, and none for this chip");
}

TEST_CASE("a repository's header wins as soon as it is there, a crash names its line, and the cache keeps its size") {
  const Scratch scratch;
  scratch.write(
      "repo/math/op/op_host/tiling.cpp",
      registering("KEY", "#include \"util/opbase_export.h\"\n#ifndef KEY\n#define KEY *(volatile int*)0\n#endif"));
  scratch.write("repo/common/inc/other.h", "");
  const Outcome crashed = scratch.run("tilingcalc run --source repo/math/op --json");
  CHECK_THAT(json_at(crashed, "findings.0.message"), has("SIGSEGV") && has(" at repo/math/op/op_host/tiling.cpp:7"));

  scratch.write("repo/common/inc/util/opbase_export.h", "#define KEY 5\n");
  const std::string in_small_cache = "TILINGCALC_CACHE_SIZE=1KiB tilingcalc run --source repo/math/op --json";
  CHECK(json_at(scratch.run(in_small_cache), "tiling_key") == "5");
  CHECK(scratch.run("find \"$XDG_CACHE_HOME\"/tilingcalc -name '*.o' -o -name '*.so'").out.empty());
}

TEST_CASE("what we lack is named with its owner, ahead of the compiler's text") {
  const Scratch scratch;
  for (const auto& [header, owner] : {std::pair{"atvoss/util/dag.h", "template library"},
                                      {"kernel_operator.h", "the device side"},
                                      {"mine.h", "give its folder with -I"}}) {
    scratch.write("op.cpp", std::string("#include \"") + header + "\"\n");
    const Outcome outcome = scratch.run("tilingcalc run --source op.cpp");
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err.substr(0, outcome.err.find('\n')), has(header) && has(owner));
  }
  scratch.write("plain.cpp", "void GenerateTiling(const char*, unsigned char*) {}\n");
  expect_bad_input(scratch.run("tilingcalc run --source plain.cpp"), "link against tilingcalc::cann");
}

TEST_CASE("an operator that uses CANN's closed library runs until that library would choose its tiling") {
  const Scratch scratch;
  const std::string run_tuned = "tilingcalc run --json --source \"$TESTDATA/toolkit_repository/matmul/tuned_matmul\" ";
  const std::string described = run_tuned + "--output-desc fp16:8 --input ";
  CHECK(json_at(scratch.run(described + "fp16:64x64 --soc 910b3"), "tiling_key") == "2");
  CHECK(json_at(scratch.run(described + "fp16:64x64 --soc 310p3"), "tiling_key") == "1");
  for (const auto& [command, rule, words] : {std::tuple{described + "fp16:8192x64", "closed-library", "GenTiling"},
                                             {described + "fp16:64x64:NZ", "op-unsupported", "lists only ND"},
                                             {described + "fp16:64x64 --soc 950", "op-unsupported", "no AddConfig"},
                                             {run_tuned + "--input fp16:64x64", "op-failed", "--output-desc"}}) {
    const Outcome outcome = scratch.run(command);
    CHECK(outcome.status == 1);
    CHECK(json_at(outcome, "findings.0.rule") == rule);
    CHECK_THAT(json_at(outcome, "findings.0.message"), has(words));
  }
}

TEST_CASE("an operator's tiling, infer functions and headers are found elsewhere in its repository") {
  const Outcome outcome =
      shell("tilingcalc run --json --source \"$TESTDATA/toolkit_repository/reduce/column_sum\" --input fp16:8x32");
  CHECK(json_at(outcome, "op") == "ColumnSum");
  CHECK(json_at(outcome, "block_dim") == "3");
  CHECK(json_at(outcome, "outputs.y") == "float32:32");
}

TEST_CASE("the error macros say why a call was refused") {
  for (const auto& [how, reason] : {std::pair{"value", "chip has value Ascend950: too new"},
                                    {"count", "x has tensor count 1, expected 2"},
                                    {"report", "no room for 7 rows"},
                                    {"alog", "100% wrong"},
                                    {"stub", "GetInputDescByName is declared only so that operators compile"}}) {
    const Outcome outcome = shell("tilingcalc run --json --soc 950 --op Refusing --lib '" +
                                  build_path("tests/vendor/libexample_operators.so") + "' --attr how=" + how);
    CHECK(outcome.status == 1);
    CHECK_THAT(json_at(outcome, "findings.0.message"), has(reason));
  }
}
