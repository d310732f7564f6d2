// calibrate FOLDER [--rows]: fits the cost model's free constants to published timings and prints its accuracy.
// Exits with 1 when a figure misses its goal. --rows lists every row under the built-in profiles instead, as CSV.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>
#include <optional>
#include <stdexcept>

#include "calibrate/scores.hpp"
#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/matmul/fit/fit.hpp"
#include "tilingcalc/matmul/model/estimate.hpp"

namespace tilingcalc::tools {
namespace {

// The few constants that no published measurement gives directly. The anchors are the nearest published figures:
// 0.5 us of launch and 3.5 us of set-up, half the memory's rate, the shortest copy, and profiled pipe times.
// clang-format off
#define FREE(arch, name, least, anchor, most) FreeConstant{arch, #name, &Timing::name, least, anchor, most}
constexpr std::array kFreeConstants{
    FREE(2201, startup_ns, 3000, 4000, 6000),
    FREE(2201, conversion_gbps, 300, 700, 2500),
    FREE(2201, read_latency_cycles, 30, 185, 400),
    FREE(2201, read_line_millicycles, 0, 2500, 4000),
    FREE(2201, read_misaligned_bytes_per_cycle, 8, 46, 153),
    FREE(2201, write_line_millicycles, 0, 2500, 8000),
    FREE(2201, write_misaligned_bytes_per_cycle, 4, 32, 121),
    FREE(2201, write_stall_percent, 0, 80, 100),
    FREE(2201, l0_rate_percent, 50, 80, 100),
    FREE(2201, scalar_mmad_cycles, 50, 150, 300),
    FREE(2201, scalar_block_cycles, 100, 400, 1500),
    FREE(2201, vector_block_cycles, 100, 800, 4000),
    FREE(2201, vector_element_millicycles, 16, 64, 500),
    FREE(3510, read_latency_cycles, 100, 300, 700),
    FREE(3510, read_line_millicycles, 0, 250, 4000),
    FREE(3510, write_misaligned_bytes_per_cycle, 8, 32, 85),
    FREE(2002, startup_ns, 2000, 3000, 3900),
    FREE(2002, read_bytes_per_cycle, 57, 114, 114)};
#undef FREE
// clang-format on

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

  Table unconverted(const std::string& title) const {
    Table part = of(title, [](const Sample& /*any*/) { return true; });
    for (Rows* rows : {&part.held_out_, &part.built_in_}) {
      for (Scored& row : *rows) row.estimated_us = row.unconverted_us;
    }
    return part;
  }

  // Whether the typical error that each estimate states is the one measured on its kind of timings. A few timings
  // can agree by luck, so a kind that has only a few may state a larger error, or none.
  bool typical_errors() const {
    constexpr size_t kEnoughRows = 30;
    constexpr std::array<const char*, kErrorFigures.size()> kKinds{"short",   "medium",  "narrow",
                                                                   "float16", "float32", "int8"};
    std::map<std::pair<int64_t, size_t>, Rows> kinds;
    for (const Scored& row : held_out_) {
      if (row.sample->source == Source::weight_only) continue;
      // Such a time says more about the allowance for other kernels than about the matmul.
      if (2 * row.sample->other_us > row.estimated_us) continue;
      const ErrorFigure figure = error_figure_of(row.sample->problem(), row.estimated_us - row.sample->other_us);
      kinds[{row.sample->chip->npu_arch, std::ranges::find(kErrorFigures, figure) - kErrorFigures.begin()}].push_back(
          row);
    }
    fmt::print("\n{:<12}{:<8}{:>8}{:>24}{:>10}\n", "family", "kind", "rows", "median error, held out", "stated");
    bool met = true;
    for (const auto& [key, rows] : kinds) {
      const Profile& chip = *rows.front().sample->chip;
      const int64_t stated = chip.timing.*kErrorFigures[key.second];
      const double measured = error_percent(rows, 50);
      const double excess = static_cast<double>(stated) - measured;
      const bool agrees = rows.size() < kEnoughRows ? stated == 0 || excess >= -1 : std::abs(excess) <= 1;
      fmt::print("{:<12}{:<8}{:8}{:23.1f}%{:9}%{}\n", chip.family, kKinds[key.second], rows.size(), measured, stated,
                 agrees ? "" : "  MISSED");
      met &= agrees;
    }
    return met;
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
  met &= sweep.unconverted("The same without nd2nz, as when no distribution is given").first_choice(95);
  const Table near = sweep.of("Of those, within twice the untuned time",
                              [](const Sample& sample) { return sample.measured_us <= 2 * sample.default_us; });
  near.errors();
  near.first_choice();
  const Table api = all.of("Matmul API examples", Source::api);
  met &= api.errors(20);
  met &= api.right_order();
  // The two linear layers were timed in a loop whose launches take 5 to 10 us each, which hides shorter kernels.
  const auto linear_layer = [&](const std::string& title, Source source, double median_goal, double tail_goal) {
    const Table layer = all.of(title, source);
    const bool median_met = layer.errors(median_goal);
    const Table longer = layer.of("Of those, with 2 MiB of weights or more", [](const Sample& sample) {
      const Problem& problem = sample.problem();
      return bytes_of(problem.size[Axis::n] * problem.size[Axis::k], problem.input[Side::b].bits) >= 2 << 20;
    });
    return longer.errors(median_goal, tail_goal) && median_met;
  };
  met &= linear_layer("Our best cyclic tiling against a bf16 linear layer", Source::linear, 10, 30);
  all.of("Our best cyclic tiling against aclnnMatmul", Source::aclnn).errors();
  all.of("Our best cyclic tiling against profiled models", Source::profiler).errors();
  all.of("Our best cyclic tiling against layers of models", Source::layers).errors();
  all.of("catlass and pto-isa kernels", Source::other_kernels).errors();
  all.of("Our best cyclic tiling against a model on the 310P", Source::on_310p).errors();
  met &= linear_layer("An int8 linear layer, with an allowance for quantising A", Source::w8a8, 15, 35);
  all.of("catlass's int8 kernel", Source::int8).errors();
  met &= all.of("Expert MLPs, held out by model, with allowances for their other kernels", Source::moe).errors(12, 25);
  met &= all.of("Weight-only layers, which the fit does not see", Source::weight_only).errors(30);
  all.of("Of all these, skinny: M or N below 32, and K from 4096",
         [](const Sample& sample) {
           const PerAxis<int64_t>& size = sample.problem().size;
           return std::min(size[Axis::m], size[Axis::n]) < 32 && size[Axis::k] >= 4096;
         })
      .errors();
  return all.typical_errors() && met;
}

void print_constants(const FittedValues& fitted, const std::vector<Sample>& built_in) {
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
    const PerAxis<int64_t>& size = sample.problem().size;
    fmt::print("{},{},{},{},{},{},{},{},{:.2f}\n", sample.place, size[Axis::m], size[Axis::n], size[Axis::k],
               sample.tiling().baseM, sample.tiling().baseN, sample.tiling().baseK, sample.measured_us,
               sample.estimated_us());
  }
  return 0;
}

int calibrate(const std::string& folder) {
  const std::vector<Sample> built_in = read_samples(folder);
  std::vector<Sample> trial = read_samples(folder);
  Observations everything(trial.size());
  std::ranges::transform(trial, everything.begin(), [](Sample& sample) { return &sample; });
  print_constants(fit(kFreeConstants, everything), built_in);

  Rows held_out(trial.size()), built_in_rows(built_in.size());
  cross_validate(kFreeConstants, everything, [&](size_t i) { held_out[i] = scored(trial[i]); });
  std::ranges::transform(built_in, built_in_rows.begin(), scored);
  return print_accuracy({held_out, built_in_rows}) ? 0 : 1;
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
