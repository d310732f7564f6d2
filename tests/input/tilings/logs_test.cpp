#include "input/tilings/samples.hpp"
#include "support/catch.hpp"

using namespace tilingcalc;
using namespace tilingcalc::test;

TEST_CASE("a log's fields are known, under either name, and the rest are not") {
  const std::vector<Case> entries = entries_in(
      "starting\r\n[INFO] K(1,a): MatmulTiling: M     = 64\r\nnoise = 3\r\n[INFO] K(1,a): MatmulTiling: "
      "usedL1Size=9\r\n");
  REQUIRE(entries.size() == 1);
  CHECK(entries[0].line == 2);
  CHECK(entries[0].record.known == FieldSet{Field::M, Field::shareL1Size});
  CHECK(entries[0].record.tiling->shareL1Size == 9);
}

TEST_CASE("M starts a tiling, also in a log that begins in the middle of one") {
  const auto entries =
      entries_in("MatmulTiling: stepKb = 1\nMatmulTiling: M = 1\nMatmulTiling: N = 2\nMatmulTiling: M = 3\n");
  REQUIRE(entries.size() == 3);
  CHECK(entries[1].record.known == FieldSet{Field::M, Field::N});
}

TEST_CASE("PrintTilingData's dialect starts anew with a repeated field") {
  const std::string one =
      "tiling.usedCoreNum = 8\ntiling.M = 64\ntiling.L0ARatio = 0.5\ntiling.dbL0A = 2; tiling.dbL0B = 1;\n";
  const auto entries = entries_in("MatmulTiling: N = 1\n" + one + "if (tiling.M == 3)\n" + one);
  REQUIRE(entries.size() == 3);
  CHECK(entries[2].record.known == FieldSet{Field::usedCoreNum, Field::M, Field::dbL0A, Field::dbL0B});
  CHECK(entries[2].record.tiling->dbL0B == 1);
}

TEST_CASE("processes that share a log do not mix") {
  const auto entries = entries_in(
      "K(10,a) MatmulTiling: M = 1\nK(20,a) MatmulTiling: M = 2\nK(10,a) MatmulTiling: N = 10\nK(20,a) MatmulTiling: N "
      "= 20\n");
  REQUIRE(entries.size() == 2);
  CHECK(entries[0].record.tiling->N == 10);
  CHECK(entries[1].record.tiling->N == 20);
}

TEST_CASE("a bad value spoils only its own tiling") {
  const auto entries = entries_in("MatmulTiling: M = 1\nMatmulTiling: N = 99999999999\nMatmulTiling: M = 2\n");
  REQUIRE(entries.size() == 2);
  CHECK(entries[0].line == 2);
  CHECK_THAT(entries[0].record.findings.at(0).message, has("N: '99999999999' is too large"));
  CHECK(entries[1].error.empty());
  CHECK_THAT(fault_in("nothing here\n"), has("no tiling was found"));
}

TEST_CASE("a label before a line's fields hides none of them") {
  for (const std::string label : {"matmulTiling: ", "MatmulTiling: ", "tiling.", "[INFO] op(12,x): cube."}) {
    for (const char* pairs :
         {"usedCoreNum: 4 baseM: 16 M: 64 N: 512", "usedCoreNum = 4, baseM = 16, M = 64, N = 512"}) {
      const std::vector<Case> cases = entries_in(label + pairs + "\n");
      REQUIRE(cases.size() == 1);
      CHECK(cases[0].record.known == FieldSet{Field::usedCoreNum, Field::baseM, Field::M, Field::N});
    }
  }
}

TEST_CASE("NUL bytes in a log are harmless, except inside a number") {
  const std::string nul(3, '\0');
  CHECK(
      entries_in(nul + "rotated" + nul + "here\nbaseM = 128\n" + nul + "baseN = 64" + nul + "\n").at(0).record.known ==
      FieldSet{Field::baseM, Field::baseN});
  CHECK_THAT(fault_in("baseM = 128\nbaseN = 6" + nul + "4\n"), has("baseN: '6_4' is not a whole number"));
}
