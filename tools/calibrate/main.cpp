// calibrate FOLDER [--rows]: fits the cost model's free constants to published timings and prints its accuracy.
// Exits with 1 when a figure misses its goal. --rows lists every row under the built-in profiles instead, as CSV.
#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <optional>
#include <stdexcept>

#include "calibrate/fit.hpp"
#include "calibrate/scores.hpp"

namespace tilingcalc::tools {
namespace {

constexpr int kFolds = 5;

using Rows = std::vector<Scored>;

// Each figure twice: held out, and with the constants that are built in.
class Table {
 public:
  Table(Rows held_out, Rows built_in) : held_out_(std::move(held_out)), built_in_(std::move(built_in)) {}

  Table of(const std::string& title, const std::function<bool(const Sample&)>& wanted) const {
    Table part(those(held_out_, wanted), those(built_in_, wanted));
    fmt::print("{} ({} rows)\n", title, part.held_out_.size());
    return part;
  }
  Table of(const std::string& title, Source source) const {
    return of(title, [&](const Sample& sample) { return sample.source == source; });
  }

  bool errors(std::optional<double> median_goal = {}, std::optional<double> tail_goal = {}) const {
    const bool median = line(
        "median error", [](const Rows& rows) { return error_percent(rows, 50); }, median_goal);
    return line(
               "90th percentile", [](const Rows& rows) { return error_percent(rows, 90); }, tail_goal) &&
           median;
  }

  bool first_choice(std::optional<double> goal = {}) const {
    return line(
        fmt::format("first choice over the fastest, {} shapes", ranking(held_out_).groups),
        [](const Rows& rows) { return ranking(rows).percent; }, goal, true);
  }

  bool right_order() const {
    const auto percent = [](const Rows& rows) { return 100.0 * order(rows).right / std::max(1, order(rows).pairs); };
    return line(fmt::format("in the right order, {} pairs", order(held_out_).pairs), percent, 100, true);
  }

 private:
  bool line(const std::string& name, double (*figure)(const Rows&), std::optional<double> goal,
            bool at_least = false) const {
    const std::array values{figure(held_out_), figure(built_in_)};
    const bool met =
        !goal || std::ranges::all_of(values, [&](double value) { return at_least ? value >= *goal : value <= *goal; });
    fmt::print("  {:<44}{:8.1f}%{:9.1f}%", name, values[0], values[1]);
    if (goal) fmt::print("   {} {}%{}", at_least ? ">=" : "<=", *goal, met ? "" : "  MISSED");
    fmt::print("\n");
    return met;
  }

  Rows held_out_, built_in_;
};

bool print_accuracy(const Table& all) {
  fmt::print("\n{:>55}{:>10}   goal\n", "held out", "built in");
  const Table sweep = all.of("MatMulV3 with a given tiling, BASE and BL1", Source::sweep);
  bool met = sweep.errors(10, 30);
  met &= sweep.first_choice(95);
  const Table near = sweep.of("Of those, within twice the untuned time",
                              [](const Sample& sample) { return sample.measured_us <= 2 * sample.default_us; });
  near.errors();
  near.first_choice();
  const Table api = all.of("Matmul API examples", Source::api);
  met &= api.errors(20);
  met &= api.right_order();
  met &= all.of("Our best cyclic tiling against a bf16 linear layer", Source::linear).errors(10, 30);
  all.of("Our best cyclic tiling against aclnnMatmul", Source::aclnn).errors();
  all.of("Our best cyclic tiling against profiled models", Source::profiler).errors();
  all.of("catlass and pto-isa kernels", Source::other_kernels).errors();
  all.of("Not fitted: an int8 linear layer, whose time includes quantising A", Source::w8a8).errors();
  return met;
}

void print_constants(const Values& fitted, const std::vector<Sample>& built_in) {
  fmt::print("{:<12}{:<34}{:>8}{:>8}{:>10}\n", "family", "constant", "anchor", "fitted", "built in");
  for (size_t i = 0; i < fitted.size(); ++i) {
    const FreeConstant& constant = kFreeConstants[i];
    const auto user = std::ranges::find(built_in, constant.npu_arch, [](const Sample& s) { return s.chip->npu_arch; });
    if (user == built_in.end()) continue;
    fmt::print("{:<12}{:<34}{:8}{:8}{:10}\n", user->chip->family, constant.name, constant.anchor, fitted[i],
               user->chip->timing.*constant.member);
  }
}

int list_rows(const std::string& folder) {
  fmt::print("place,m,n,k,baseM,baseN,baseK,measured_us,estimated_us\n");
  for (const Sample& sample : read_samples(folder)) {
    const PerAxis<int64_t>& size = sample.problem.size;
    fmt::print("{},{},{},{},{},{},{},{},{:.2f}\n", sample.place, size[Axis::m], size[Axis::n], size[Axis::k],
               sample.tiling.baseM, sample.tiling.baseN, sample.tiling.baseK, sample.measured_us,
               sample.estimated_us());
  }
  return 0;
}

int calibrate(const std::string& folder) {
  const std::vector<Sample> built_in = read_samples(folder);
  std::vector<Sample> trial = read_samples(folder);
  std::vector<Sample*> everything(trial.size());
  std::ranges::transform(trial, everything.begin(), [](Sample& sample) { return &sample; });
  print_constants(fit(everything), built_in);

  const std::vector<double> estimates = cross_validate(trial, kFolds);
  Rows held_out_rows, built_in_rows;
  for (size_t i = 0; i < built_in.size(); ++i) {
    held_out_rows.push_back({&built_in[i], estimates[i]});
    built_in_rows.push_back({&built_in[i], built_in[i].estimated_us()});
  }
  return print_accuracy({held_out_rows, built_in_rows}) ? 0 : 1;
}

}  // namespace
}  // namespace tilingcalc::tools

int main(int argc, char** argv) try {
  if (argc == 2) return tilingcalc::tools::calibrate(argv[1]);
  if (argc == 3 && std::string_view(argv[2]) == "--rows") return tilingcalc::tools::list_rows(argv[1]);
  throw std::invalid_argument("usage: calibrate TIMINGS_FOLDER [--rows]");
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
