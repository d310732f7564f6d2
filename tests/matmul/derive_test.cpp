#include "tilingcalc/matmul/problem/derive.hpp"

#include "matmul/requests.hpp"
#include "support/catch.hpp"

using namespace tilingcalc;

namespace {

Tiling derived(const std::string& settings) {
  Tiling tiling{.singleCoreM = 100,
                .singleCoreN = 200,
                .singleCoreK = 300,
                .baseM = 32,
                .baseN = 64,
                .baseK = 128,
                .depthA1 = 4,
                .depthB1 = 2,
                .stepM = 1,
                .stepN = 1,
                .stepKa = 2,
                .stepKb = 1};
  derive_fields(test::problem_of("m=100 n=200 k=300 " + settings), tiling);
  return tiling;
}

}  // namespace

TEST_CASE("shareL1Size counts the windows, and the bias on the chips that count it") {
  const int windows = (4 * 32 + 2 * 64) * 128 * 2;
  CHECK(derived("").shareL1Size == windows);
  CHECK(derived("bias").shareL1Size == windows + 256);
  CHECK(derived("bias soc=950").shareL1Size == windows);
  CHECK(derived("dtype=int4").shareL1Size == windows / 4);
  CHECK(derived("pos_a=tscm").shareL1Size == windows / 2);
  CHECK(derived("").shareL0CSize == 32 * 64 * 4);
}

TEST_CASE("only chips that convert ND in UB have a transLength and a shareUbSize") {
  CHECK(derived("").transLength == 0);
  CHECK(derived("").shareUbSize == 0);
  // A's window is 32 rows of 256 + 16 columns; under Norm, B's base block of 128 x 64 is the largest.
  CHECK(derived("soc=310b").transLength == 32 * 272 * 2);
  CHECK(derived("soc=310b template=norm").transLength == 128 * 64 * 2);
  // B's rows of 400 bytes end inside a block, and 310P adds a base block of C.
  CHECK(derived("soc=310b").shareUbSize == 32 * 128);
  CHECK(derived("soc=310p").shareUbSize == 32 * 128 + 32 * 64 * 4);
}

TEST_CASE("a batch is echoed in the layouts") {
  const Tiling tiling = derived("batch_a=6 batch_b=2 org_ka=320");
  CHECK(std::array{tiling.ALayoutInfoB, tiling.ALayoutInfoS, tiling.ALayoutInfoD} == std::array{6, 100, 300});
  CHECK(std::array{tiling.BLayoutInfoB, tiling.BLayoutInfoS, tiling.BLayoutInfoD} == std::array{2, 200, 300});
  CHECK(std::array{tiling.CLayoutInfoB, tiling.CLayoutInfoS1, tiling.CLayoutInfoS2} == std::array{6, 100, 200});
  CHECK(tiling.Ka == 320);
  CHECK(derived("").ALayoutInfoB == 0);
}
