// A program written against release 968611d. It must build unchanged, and print the same, with every later one.
#include <iostream>

#include "tiling/tiling_api.h"
#include "tilingcalc/matmul/choose/solve.hpp"
#include "tilingcalc/matmul/model/estimate.hpp"
#include "tilingcalc/matmul/replay/verify.hpp"
#include "tilingcalc/matmul/review/check.hpp"
#include "tilingcalc/matmul/rules/rules.hpp"
#include "tilingcalc/op/matmul.hpp"
#include "tilingcalc/platform/catalogue.hpp"
#include "tilingcalc/platform/target.hpp"

int main() {
  using namespace tilingcalc;
  std::cout << std::boolalpha;

  const Request request = parse_request("m=256 n=512 k=384 soc=910b3 trans_b");
  const Target& target = target_of(request);
  const Problem problem = to_problem(request, target.chip);
  const Answer answer = solve(problem, {2, false});
  const Tiling tiling = answer.best->tiling;
  std::cout << "chip " << target.chip->name << ' ' << chip_named("910b3").profile->cube_cores << '\n';
  std::cout << "legal " << breaks_of(problem, tiling).none() << '\n';
  std::cout << "runners-up " << answer.runners_up.size() << '\n';
  std::cout << "estimated " << (estimate(problem, tiling).time_us == answer.best->estimate.time_us) << '\n';

  Record record = run_matmul(request);
  add_replay(record, problem, *record.tiling);
  std::cout << "replay " << record.extras.find("verify")->find("result")->as_text() << '\n';
  const Checked checked = check_tiling(record, {.edits = parse_edits("dbL0C=3")});
  std::cout << "check " << checked.record.findings.at(0).rule << '\n';

  matmul_tiling::MatmulApiTiling tiler;
  optiling::TCubeTiling cube;
  tiler.SetShape(64, 48, 32);
  std::cout << "GetTiling " << tiler.GetTiling(cube) << ' ' << cube.get_N() << '\n';
}
