// The tests that need a compiler. Each compiles as little as it can.
#include "app/expect.hpp"

using namespace tilingcalc::test;

namespace {

constexpr const char* kSource = R"(#include "key.h"
#include "register/op_impl_registry.h"
int unused(); int also_unused() { return unused(); }
static ge::graphStatus Tile(gert::TilingContext* context) {
  std::string version;
  context->GetPlatformInfo()->GetPlatformRes("version", "SoC_version", version);
  if (version != "Ascend910B1") return ge::GRAPH_FAILED;
  return context->SetTilingKey(KEY + EXTRA);
}
IMPL_OP_OPTILING(Keyed).Tiling(Tile);
)";

}  // namespace

TEST_CASE("a source is compiled again exactly when the compiler, or what it would read, has changed") {
  const Scratch scratch;
  scratch.write("my $(op)/op_host/-keyed.cpp", kSource);
  scratch.write("other", "#!/bin/sh\nexec c++ -fwrapv \"$@\"\n");
  const auto key_after = [&](const std::string& change) {
    const Outcome outcome =
        scratch.run(change +
                    "; tilingcalc run --json -v --source 'my $(op)/op_host' -I 'my $(op)/op kernel' "
                    "-DEXTRA=100 -D _GLIBCXX_USE_CXX11_ABI=0");
    return json_at(outcome, "tiling_key") + (outcome.err.find("(cached)") != std::string::npos ? " cached" : "");
  };
  scratch.write("my $(op)/op kernel/key.h",
                "#if __has_include(<found.h>)\n#include <found.h>\n#else\n#define KEY 1\n#endif\n");
  scratch.write("system/found.h", "#define KEY 2\n");
  const std::string in_system = "export CPLUS_INCLUDE_PATH=$PWD/system";
  CHECK(key_after("true") == "101");
  CHECK(key_after(in_system) == "102");
  CHECK(key_after("true") == "101 cached");
  CHECK(key_after(in_system + "; echo '#define KEY 3' > system/found.h") == "103");
  CHECK(key_after("find \"$XDG_CACHE_HOME\" -type f -exec truncate -s 0 {} +") == "101");
  CHECK(key_after("chmod +x other; export CXX=./other") == "101");
}

TEST_CASE("a fault that C++ hides is an error at its line") {
  const Scratch scratch;
  const std::string source = source_path("testdata/toolkit_repository/hidden/lossy/op_host/lossy.cpp"),
                    code = file_text(source);
  const auto run_with = [&](const std::string& fault) {
    return scratch.run("tilingcalc run --json --source '" + source + "' --attr fault=" + fault);
  };
  CHECK(run_with("none").status == 0);
  for (const auto& [fault, rule, words] : {std::tuple{"multiply", "op-undefined", "65536 * 65536 does not fit 32 bits"},
                                           {"shift", "op-undefined", "shifted by 16"},
                                           {"divide", "op-undefined", "by zero"},
                                           {"header", "op-undefined", "signed overflow"},
                                           {"index", "op-undefined", "index 4"},
                                           {"getter", "op-undefined", "index 4"},
                                           {"vector", "op-", "the tiling function"},
                                           {"return", "op-undefined", "without a return"},
                                           {"width", "field-width", "4294967296"},
                                           {"workspace", "workspace-size", "workspace"},
                                           {"key", "tiling-key", "HAS_TAIL 1"}}) {
    CAPTURE(fault);
    const auto line = 1 + std::ranges::count(code.substr(0, code.find(std::string("// ") + fault + "\n")), '\n');
    const Outcome outcome = run_with(fault);
    CHECK(outcome.status == 1);
    CHECK_THAT(json_at(outcome, "findings.0.rule"), has(rule));
    CHECK_THAT(json_at(outcome, "findings.0.message"), has(words) && has("lossy.cpp:" + std::to_string(line)));
  }
  CHECK_THAT(json_at(run_with("'key by hand'"), "findings.0.message"), has("no combination with HAS_TAIL 1"));
  CHECK_THAT(json_at(run_with("'key too wide'"), "findings.0.message"), has("more bits than"));
}

TEST_CASE("a field's width is checked however its setter is used, or a note says that it is not") {
  const Scratch scratch;
  scratch.write("wide.cpp", R"(#include "register/op_impl_registry.h"
#include "register/tilingdata_base.h"
#ifdef IN_C
extern "C" {
#endif
BEGIN_TILING_DATA_DEF(Data) TILING_DATA_FIELD_DEF(uint32_t, count); END_TILING_DATA_DEF
#ifdef IN_C
}
#endif
static ge::graphStatus Tile(gert::TilingContext* context) {
  Data data;
  USE;
  return context->SetBlockDim(1);
}
IMPL_OP_OPTILING(Wide).Tiling(Tile);
)");
  const auto run_with = [&](const std::string& flags) {
    return scratch.run("tilingcalc run --json --source wide.cpp " + flags);
  };
  for (const char* flags :
       {"-D'USE=auto set = &Data::set_count; (data.*set)(1L << 32)'", "-DIN_C -D'USE=data.set_count(1L << 32)'"}) {
    CAPTURE(flags);
    CHECK_THAT(json_at(run_with(flags), "findings.0.message"), has("4294967296") && has("wide.cpp:12"));
  }
  const Outcome unchecked = run_with("-DIN_C -D'USE=void (Data::*set)(uint32_t) = &Data::set_count'");
  CHECK(unchecked.status == 0);
  CHECK_THAT(json_at(unchecked, "notes"), has("wide.cpp does not compile with the check for field-width"));
}

TEST_CASE("an operator gets no BatchNum that CANN would not give it") {
  const Scratch scratch;
  scratch.write("batch.cpp", R"(#include "register/op_impl_registry.h"
#include "tiling/tiling_api.h"
static ge::graphStatus Tile(gert::TilingContext* context) {
  matmul_tiling::BatchMatmulTiling tiler;
  tiler.SetShape(32, 48, 64);
  tiler.SetBatchInfoForNormal(6, 6, 32, 48, 64);
  tiler.GetTiling(*context->GetTilingData<TCubeTiling>());
  return context->SetBlockDim(1);
}
IMPL_OP_OPTILING(Batch).Tiling(Tile);
)");
  const std::string command = "tilingcalc run --json --source batch.cpp ";
  const Outcome outcome = scratch.run(command);
  CHECK(outcome.status == 1);
  CHECK(json_at(outcome, "findings.0.rule") == "batch-num");
  CHECK(scratch.run(command + "--iterate-batch=0").status == 0);
}

TEST_CASE("code that cannot be built or loaded is bad input") {
  const Scratch scratch;
  scratch.write("broken.cpp", "int x = LogSoftMaxTilingFunc();\n");
  const Outcome broken = scratch.run("tilingcalc run --source broken.cpp");
  CHECK(broken.status == 2);
  CHECK(broken.err.starts_with("tilingcalc: LogSoftMaxTilingFunc belongs to one of the vendor's tiling APIs"));
  CHECK_THAT(broken.err, has("broken.cpp:1") && has("SoftMaxTilingFunc") && has("does not compile"));

  scratch.write("needy.cpp", "int helper(float); static int x = helper(1);\n");
  expect_bad_input(scratch.run("tilingcalc run --source needy.cpp"), "uses helper(float), which neither");
  if (spawn_reports_errors())
    expect_bad_input(scratch.run("CXX=no-such-compiler tilingcalc run --source broken.cpp"), "cannot start");
  expect_bad_input(scratch.run("tilingcalc run --source gone.cpp"), "gone.cpp: no such file");
  expect_bad_input(scratch.run("tilingcalc run broken.cpp"), "put --source before it");
  expect_bad_input(scratch.run("tilingcalc run --lib broken.cpp"), "not a shared library");

  scratch.write("foreign.cpp", "extern \"C\" int puts(const char*); static int x = puts(\"loaded\");\n");
  expect_bad_input(scratch.run("c++ -shared -fPIC foreign.cpp -o foreign.so && tilingcalc run --lib foreign.so"),
                   "built against CANN cannot be loaded");
}

// A sanitized library cannot be linked into a program that is not.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
TEST_CASE("an install that has been moved serves find_package, for tests and for --lib") {
  const Scratch scratch;
  const Outcome outcome =
      scratch.run("set -e; { cmake --install '" + build_path("") + "' --prefix first; mv first prefix\n" +
                  R"(cp -r "$TESTDATA/operators/axpy" . && cmake -S axpy -B out -DCMAKE_PREFIX_PATH="$PWD/prefix"
         cmake --build out --parallel 2 && out/axpy_test; } >&2
         prefix/bin/tilingcalc run --lib out/libaxpy.so --input fp32:4096 --input fp32:4096 --json)");
  INFO(outcome.err);
  REQUIRE(outcome.status == 0);
  CHECK(json_at(outcome, "block_dim") == "4");
}
#endif
