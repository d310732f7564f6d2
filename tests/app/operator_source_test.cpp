// The tests that need a compiler. Each compiles as little as it can.
#include "app/expect.hpp"

using namespace tilingcalc::test;

namespace {

constexpr const char* kSource = R"(#include "key.h"
#include "register/op_impl_registry.h"
int unused(); int also_unused() { return unused(); }
static ge::graphStatus Tile(gert::TilingContext* context) {
  std::stringstream text;
  return context->SetTilingKey(KEY + EXTRA);
}
IMPL_OP_OPTILING(Keyed).Tiling(Tile);
)";

}  // namespace

TEST_CASE("sources are compiled once for each content, headers included") {
  const Scratch scratch;
  scratch.write("my $(op)/op_host/-keyed.cpp", kSource);
  scratch.write("counting", "#!/bin/sh\necho >> calls\nexec c++ \"$@\"\n");
  // The key, then how often the compiler has been called.
  const auto run_with = [&](const std::string& header) {
    scratch.write("my $(op)/op kernel/key.h", header);
    const Outcome outcome = scratch.run(
        "chmod +x counting; CXX=./counting tilingcalc run --json --source 'my $(op)/op_host' "
        "-I 'my $(op)/op kernel' -DEXTRA=100");
    return json_at(outcome, "tiling_key") + " " + std::to_string(file_text(scratch.path("calls")).size());
  };
  CHECK(run_with("#define KEY 1") == "101 2");
  CHECK(run_with("#define KEY 1") == "101 2");
  CHECK(run_with("#define KEY 2") == "102 4");
  CHECK(run_with("#define KEY 1") == "101 4");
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
