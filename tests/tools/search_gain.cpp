// `search_gain cann-tilings.csv` holds our tilings against those of CANN's that keep the rules, by our estimate of
// both. It prints the gain per suite, and fails when ours are slower on the whole. A conventional choice may lose a
// row.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "common/data_table.hpp"
#include "common/random_requests.hpp"
#include "tilingcalc/matmul/choose/solve.hpp"
#include "tilingcalc/matmul/model/estimate.hpp"
#include "tilingcalc/platform/target.hpp"

namespace tilingcalc::tools {
namespace {

constexpr double kSlowerRatio = 1.01, kListedRatio = 1.5;

// Of our time over CANN's.
struct Ratios {
  int rows = 0, slower = 0;
  double log_sum = 0, worst = 0;

  void add(double ratio) {
    ++rows;
    slower += ratio > kSlowerRatio ? 1 : 0;
    log_sum += std::log(ratio);
    worst = std::max(worst, ratio);
  }
  void print(const std::string& suite) const {
    fmt::print("{:8} {:5} {:9.3f} {:12.4f} {:8}\n", suite, rows, std::exp(-log_sum / rows), worst, slower);
  }
};

int run(const std::string& path) {
  std::map<std::string, Ratios> suites;
  Ratios all;
  for (const DataRow& row : read_data(path)) {
    if (row["feasible"] != "1" || row["cann_return"] != "0" || !row["cann_breaks"].empty()) continue;
    const Request request = row.request();
    const Problem problem = to_problem(request, target_of(request).chip);
    const Answer ours = solve(problem);
    if (!ours.best) throw std::runtime_error(fmt::format("line {} gets no tiling", row.line));
    FieldSet known;
    const double ratio = ours.best->estimate.time_us / estimate(problem, row.tiling(known)).time_us;
    if (ratio > kListedRatio) fmt::print(stderr, "line {}: {:.4f} for {}\n", row.line, ratio, settings_text(request));
    suites[row["suite"]].add(ratio);
    all.add(ratio);
  }
  if (all.rows == 0) throw std::runtime_error(path + " has no CANN tiling that keeps the rules");

  fmt::print("suite     rows mean gain  worst ratio  over 1%\n");
  for (const auto& [suite, ratios] : suites) ratios.print(suite);
  all.print("all");
  fmt::print("Gain is the geometric mean of CANN's time over ours; ratio is ours over CANN's. Both are estimates.\n");
  return std::ranges::all_of(suites, [](const auto& suite) { return suite.second.log_sum <= 0; }) ? 0 : 1;
}

}  // namespace
}  // namespace tilingcalc::tools

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("usage: search_gain cann-tilings.csv");
  return tilingcalc::tools::run(argv[1]);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
