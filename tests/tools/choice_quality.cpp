// `choice_quality DATA_FOLDER [--rows] [PART...]` measures the figures of docs/search.md, or only the parts that are
// named. It fails when a figure misses its goal. --rows names the requests that count against one.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "common/data_table.hpp"
#include "common/random_requests.hpp"
#include "common/steadiness.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/matmul/choose/conventions.hpp"
#include "tilingcalc/matmul/choose/solve.hpp"
#include "tilingcalc/matmul/model/estimate.hpp"
#include "tilingcalc/matmul/rules/rules.hpp"
#include "tilingcalc/platform/target.hpp"

namespace tilingcalc::tools {
namespace {

Problem problem_of(const Request& request) { return to_problem(request, target_of(request).chip); }
Tiling tiling_for(const Request& request) { return solve(problem_of(request)).best.value().tiling; }

struct Share {
  int count = 0, of = 0;

  void add(bool counts) {
    count += counts ? 1 : 0;
    ++of;
  }
  double percent() const { return 100.0 * count / std::max(1, of); }
};

class Report {
 public:
  explicit Report(bool lists_rows) : lists_rows_(lists_rows) {}

  void figure(const std::string& name, double value, const char* unit, double least = 0, double most = HUGE_VAL) {
    const bool met = value >= least && value <= most;
    const std::string goal = most == HUGE_VAL ? least == 0 ? "" : fmt::format("at least {}", least)
                             : least == 0 ? fmt::format("at most {}", most)
                                              : fmt::format("{} to {}", least, most);
    fmt::print("  {:<58}{:7.2f}{:<4}{}{}\n", name, value, unit, goal, met ? "" : "  MISSED");
    all_met_ &= met;
  }
  void row(const std::string& what, const std::string& settings) const {
    if (lists_rows_) fmt::print(stderr, "{}: {}\n", what, settings);
  }
  bool all_met() const { return all_met_; }

 private:
  bool lists_rows_, all_met_ = true;
};

// Our estimates over a rival's.
class Ratios {
 public:
  Ratios(Report& report, std::string rival, double margin)
      : report_(report), rival_(std::move(rival)), margin_(margin) {}

  void add(double ours_us, double rival_us, const Request& request) {
    const double ratio = ours_us / rival_us;
    slower_.add(ratio > margin_);
    log_sum_ += std::log(ratio);
    worst_ = std::max(worst_, ratio);
    if (ratio > margin_) report_.row(fmt::format("{:.3f} times {}", ratio, rival_), settings_text(request));
  }
  void print(const char* title, double most_slower = HUGE_VAL) const {
    if (slower_.of == 0) throw std::runtime_error("nothing could be compared with " + rival_);
    fmt::print("{} over {} ({} requests)\n", title, rival_, slower_.of);
    report_.figure("geometric mean", 100 * std::exp(log_sum_ / slower_.of), "%");
    report_.figure("at worst", 100 * worst_, "%");
    report_.figure(fmt::format("requests above {:.0f}%", 100 * margin_), slower_.count, "", 0, most_slower);
  }

 private:
  Report& report_;
  std::string rival_;
  double margin_, log_sum_ = 0, worst_ = 0;
  Share slower_;
};

double time_of(const Problem& problem, const SearchOptions& options = {}) {
  return solve(problem, options).best.value().estimate.time_us;
}

void against_cann(const std::string& path, Report& report) {
  Ratios ratios(report, "that of CANN's tiling", 1.1);
  for (const DataRow& row : read_data(path)) {
    if (row["feasible"] != "1" || row["cann_return"] != "0") continue;
    const Problem problem = problem_of(row.request());
    FieldSet known;
    const Tiling theirs = row.tiling(known);
    if (admits(problem, theirs)) ratios.add(time_of(problem), estimate(problem, theirs).time_us, row.request());
  }
  ratios.print("Our estimate, where CANN's tiling has no finding,", 0);
}

void against_the_wide_search(const std::string& path, Report& report) {
  Ratios ratios(report, "the wide search's", 1.1);
  Share unconventional;
  for (const DataRow& row : read_data(path)) {
    if (row["feasible"] != "1" || (row["suite"] != "llm" && row["suite"] != "random")) continue;
    const Problem problem = problem_of(row.request());
    const Candidate ours = solve(problem).best.value();
    unconventional.add(!is_conventional(problem, ours.tiling));
    ratios.add(ours.estimate.time_us, time_of(problem, {.wide = true}), row.request());
  }
  ratios.print("The default's estimate, in the suites llm and random,");
  report.figure("default choices that leave conventions 1 to 4", unconventional.percent(), "%");
}

void against_the_exhaustive_search(Report& report) {
  constexpr int kRequests = 1000;
  RandomRequests requests(1, 2048);
  Ratios ratios(report, "the exhaustive search's", 1.01);
  for (int tried = 0; tried < kRequests;) {
    const Request request = requests.next();
    const Problem problem = problem_of(request);
    const Answer wide = solve(problem, {.wide = true});
    if (!wide.best) continue;
    ++tried;
    try {
      ratios.add(wide.best->estimate.time_us, time_of(problem, {.exhaustive = true}), request);
    } catch (const InputError& error) {
      report.row(error.what(), settings_text(request));
    }
  }
  ratios.print("The wide search's estimate, in every mode up to 2048,");
}

// A shape counts once, however many chips share it. MatMulV3's split-K kernels have loops of their own, and do not
// count.
void against_tuned_table(const std::string& path, Distribution distribution, Report& report) {
  Share ours;
  std::set<std::string> seen;
  for (const DataRow& row : read_data(path)) {
    if (!row["tilingEnable"].empty() && !row["tilingEnable"].ends_with('0')) continue;
    Request request = row.request().unset(Key::cores).set(Key::distribution, distribution);
    if (!seen.insert(settings_text(Request(request).unset(Key::soc))).second || !solve(problem_of(request)).best)
      continue;
    FieldSet known;
    const Tiling tuned = row.tiling(known);
    const auto agrees = [&](const Tiling& tiling) {
      return std::minmax(tiling.baseM, tiling.baseN) == std::minmax(tuned.baseM, tuned.baseN);
    };
    const Tiling chosen = tiling_for(request);
    ours.add(agrees(chosen));
    if (!agrees(chosen))
      report.row(fmt::format("{} x {}, tuned {} x {}", chosen.baseM, chosen.baseN, tuned.baseM, tuned.baseN),
                 settings_text(request));
  }
  if (ours.of == 0) throw std::runtime_error(path + " has no tuned tiling that can be used");
  fmt::print("{}, {} ({} shapes)\n", path.substr(path.rfind('/') + 1), name_of(distribution), ours.of);
  report.figure("their base block, either way round", ours.percent(), "%");
}

Request float16_request(int64_t m, int64_t n, int64_t k, Format format, std::mt19937_64& engine) {
  Request request = parse_request(engine() % 2 == 0 ? "soc=910b2 dtype_c=fp16" : "soc=910b3 dtype_c=fp16");
  request.set(Key::m, m).set(Key::n, n).set(Key::k, k).set(Key::format_a, format).set(Key::format_b, format);
  return request.set(Key::trans_b, engine() % 2 == 0);
}

void on_large_shapes(Report& report) {
  constexpr int kShapes = 300;
  fmt::print("Multiples of 256 from 1024 to 16384, float16 ({} shapes each)\n", kShapes);
  for (const Format format : {Format::nd, Format::nz}) {
    for (const Distribution distribution : {Distribution::fixed, Distribution::cyclic}) {
      std::mt19937_64 engine(1);
      const auto size = [&] {
        const int64_t least = int64_t{4} << engine() % 4;
        return 256 * (least + static_cast<int64_t>(engine() % (least + 1)));
      };
      Share usual;
      while (usual.of < kShapes) {
        const int64_t m = size(), n = size(), k = size();
        const Request request = float16_request(m, n, k, format, engine).set(Key::distribution, distribution);
        const Tiling tiling = tiling_for(request);
        usual.add(is_recommended_block(tiling.baseM, tiling.baseN));
        if (!is_recommended_block(tiling.baseM, tiling.baseN))
          report.row(fmt::format("{} x {}", tiling.baseM, tiling.baseN), settings_text(request));
      }
      report.figure(fmt::format("128 x 256 either way round, {}, {}", name_of(format), name_of(distribution)),
                    usual.percent(), "%", distribution == Distribution::cyclic ? 85 : 80);
    }
  }
}

// The medians are those of the banks of CANN 8.1's auto-tuner. Each class is four times the size of the one before.
void on_small_shapes(Report& report) {
  constexpr size_t kShapes = 201;
  fmt::print("Median cores, by the bytes of A, B and C, float16 ({} shapes each)\n", kShapes);
  for (const Format format : {Format::nd, Format::nz}) {
    std::mt19937_64 engine(2);
    const auto size = [&] {
      const int64_t least = int64_t{1} << engine() % 7;
      return kFractal * (least + static_cast<int64_t>(engine() % least));
    };
    for (const auto& [kib, tuned] : {std::pair{8, 2}, {32, 4}, {128, 8}, {512, 16}}) {
      std::vector<int32_t> cores;
      while (cores.size() < kShapes) {
        const int64_t m = size(), n = size(), k = size(), bytes = 2 * (m * k + k * n + m * n);
        if (bytes > int64_t{kib} * 1024 || bytes <= int64_t{kib} * 256) continue;
        cores.push_back(tiling_for(float16_request(m, n, k, format, engine)).usedCoreNum);
      }
      std::ranges::sort(cores);
      report.figure(fmt::format("{}, up to {} KiB, where tuning takes {}", name_of(format), kib, tuned),
                    cores[kShapes / 2], "", 0.5 * tuned, 1.25 * tuned);
    }
  }
}

template <typename Next>
void steadiness(const char* title, const Next& next, Report& report) {
  constexpr int kRequests = 6000;
  std::mt19937_64 engine(3);
  int unsteady = 0;
  double worst = 1;
  for (int i = 0; i < kRequests; ++i) {
    const Unsteadiness found = unsteadiness_of(next(engine), engine);
    worst = std::max(worst, found.gain);
    if (found.gain <= 1.03) continue;
    ++unsteady;
    report.row(fmt::format("{:.1f}% better", 100 * (found.gain - 1)), found.neighbour);
  }
  fmt::print("Fewer cores, one more row or no split-K: {} ({} requests)\n", title, kRequests);
  report.figure("requests whose estimate is then over 3% better", unsteady, "", 0, 0);
  report.figure("at worst", 100 * (worst - 1), "%");
}

int run(const std::string& folder, std::set<std::string> words) {
  Report report(words.erase("--rows") != 0);
  const bool runs_all = words.empty();
  const auto wants = [&](const char* part) { return words.erase(part) != 0 || runs_all; };
  if (wants("cann")) against_cann(folder + "/cann-tilings.csv", report);
  if (wants("wide")) against_the_wide_search(folder + "/cann-tilings.csv", report);
  if (wants("exhaustive")) against_the_exhaustive_search(report);
  if (wants("tuned")) {
    for (const Distribution distribution : {Distribution::fixed, Distribution::cyclic}) {
      against_tuned_table(folder + "/timings/vendor-tuned-tilings.csv", distribution, report);
    }
    against_tuned_table(folder + "/timings/vendor-tuned-int8.csv", Distribution::fixed, report);
    on_large_shapes(report);
    on_small_shapes(report);
  }
  if (wants("steady")) steadiness("usual requests", usual_request, report);
  if (wants("steady-in-every-mode")) {
    RandomRequests any(3, 16384);
    const auto next = [&](std::mt19937_64& /*engine*/) { return any.next(); };
    steadiness("every mode, pin and limit", next, report);
  }
  if (!words.empty()) throw std::invalid_argument("there is no part " + *words.begin());
  return report.all_met() ? 0 : 1;
}

}  // namespace
}  // namespace tilingcalc::tools

int main(int argc, char** argv) try {
  if (argc < 2) {
    throw std::invalid_argument(
        "usage: choice_quality DATA_FOLDER [--rows] [cann] [wide] [exhaustive] [tuned] [steady] "
        "[steady-in-every-mode]");
  }
  return tilingcalc::tools::run(argv[1], {argv + 2, argv + argc});
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
