// `conformance cann-tilings.csv` holds the tiler and the derived fields to CANN's answers.
// It prints the counts, and fails when any row disagrees.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "common/data_table.hpp"
#include "tilingcalc/matmul/choose/solve.hpp"
#include "tilingcalc/matmul/problem/derive.hpp"
#include "tilingcalc/matmul/rules/nearest.hpp"
#include "tilingcalc/matmul/rules/rules.hpp"
#include "tilingcalc/platform/target.hpp"

namespace tilingcalc::tools {
namespace {

struct Tally {
  const char* claim;
  int held = 0, rows = 0;

  void count(bool holds, const DataRow& row) {
    ++rows;
    held += holds ? 1 : 0;
    if (!holds && rows - held <= 10) fmt::print(stderr, "line {} is not among the {}\n", row.line, claim);
  }
};

int run(const std::string& path) {
  Tally legal{"feasible requests that get a tiling with no error and no warning"};
  Tally refused{"infeasible requests that fail with a reason and a change that works"};
  Tally derived{"CANN tilings whose derived fields equal ours"};
  int cann_departs = 0, cann_refuses = 0;

  for (const DataRow& row : read_data(path)) {
    const Request request = row.request();
    const Problem problem = to_problem(request, target_of(request).chip);
    const Answer answer = solve(problem);
    // The file's column follows the vendor's documents, which allow a C whose tail the 310P's kernel gets wrong.
    const bool has_wrong_tail = !answer.best && answer.findings.at(0).rule == id_of(Fault::c32_rows);
    if (row["feasible"] == "1" && !has_wrong_tail) {
      legal.count(answer.best && breaks_of(problem, answer.best->tiling).none(), row);
      cann_departs += row["cann_breaks"].empty() ? 0 : 1;
      cann_refuses += row["cann_return"] == "0" ? 0 : 1;
    } else {
      refused.count(!answer.best && !answer.findings.empty() && !nearest_requests(request, problem.chip).empty(), row);
    }
    if (row["cann_return"] != "0") continue;

    FieldSet known;
    const Tiling theirs = row.tiling(known);
    Tiling ours;
    for (const Field field : kFields) ours[field] = kChosenFields.contains(field) ? theirs[field] : 0;
    derive_fields(problem, ours);
    derived.count(ours == theirs, row);
  }

  const std::array tallies{legal, refused, derived};
  for (const Tally& tally : tallies) fmt::print("{:5} of {:5} {}\n", tally.held, tally.rows, tally.claim);
  fmt::print("Of the feasible requests, CANN departs from a rule on {} and refuses {}.\n", cann_departs, cann_refuses);
  return legal.rows > 0 && std::ranges::all_of(tallies, [](const Tally& tally) { return tally.held == tally.rows; })
             ? 0
             : 1;
}

}  // namespace
}  // namespace tilingcalc::tools

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("usage: conformance cann-tilings.csv");
  return tilingcalc::tools::run(argv[1]);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
