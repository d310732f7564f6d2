#include "tilingcalc/matmul/review/explain/advice.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/matmul/choose/solve.hpp"
#include "tilingcalc/matmul/review/explain/work.hpp"
#include "tilingcalc/matmul/rules/nearest.hpp"

namespace tilingcalc {
namespace {

// An axis that is part of a larger matrix cannot be padded, and nor can the rows of groups.
bool can_pad(const Problem& problem, Axis axis) {
  const Operand &a = problem.input[Side::a], &b = problem.input[Side::b];
  const int64_t size = problem.size[axis];
  if (axis == Axis::k) return a.org_k == size && b.org_k == size;
  return axis == Axis::n ? b.org == size : a.org == size && !problem.is_grouped();
}

void add_layout_trials(const Problem& problem, std::vector<Advice>& trials) {
  for (const Side side : {Side::b, Side::a}) {
    const Operand& operand = problem.input[side];
    if (operand.position != Position::gm) continue;
    trials.push_back({fmt::format("store {} {}", name_of(side), operand.transposed ? "untransposed" : "transposed"),
                      {change_of(kSideKeys[side].transposed, operand.transposed ? 0 : 1)}});
  }
  if (problem.input[Side::b].format == Format::nd)
    trials.push_back({"store B as NZ", {change_of(Key::format_b, name_of(Format::nz))}});
  for (const Axis axis : kAxes) {
    const int64_t bits = problem.input[axis == Axis::n ? Side::b : Side::a].bits;
    for (const int64_t bytes : {kBlockBytes, kFastAlignment}) {
      const int64_t padded = round_up(problem.size[axis], bytes * 8 / bits);
      if (can_pad(problem, axis) && padded != problem.size[axis] && padded <= limits::kMaxSize)
        trials.push_back({fmt::format("pad {}", name_of(axis)), {change_of(kAxisKeys[axis].size, padded)}});
    }
  }
}

void add_kernel_trials(const Request& request, const Problem& problem, std::vector<Advice>& trials) {
  const Profile& chip = *problem.chip;
  const auto offer = [&](bool applies, const char* what, const Change& made) {
    if (applies) trials.push_back({what, {made}});
  };
  offer(!problem.split_k, "split K", change_of(Key::split_k, 1));
  const int64_t usual_l1 = usual_capacity(chip, Key::l1_size);
  offer(problem.capacity[Buffer::l1] < usual_l1, "use the usual L1", change_of(Key::l1_size, usual_l1));
  offer(problem.cores < chip.cores_in(problem.mode), "use all cores",
        change_of(Key::cores, chip.cores_in(problem.mode)));
  offer(!problem.is_cyclic(), "deal many blocks to each core",
        change_of(Key::distribution, name_of(Distribution::cyclic)));
  Problem converting = problem;
  converting.nd2nz = true;
  offer(!problem.nd2nz && (is_rewritten_as_nz(converting, Side::a) || is_rewritten_as_nz(converting, Side::b)),
        "rewrite misaligned inputs as NZ first", change_of(Key::nd2nz, 1));
  offer(problem.kernel_template != Template::mdl, "use MDL", change_of(Key::kernel_template, name_of(Template::mdl)));
  offer(problem.input[Side::a].dtype == Dtype::float32 && !problem.hf32, "multiply as HF32, which is less precise",
        change_of(Key::hf32, 1));
  // With an operand in UB, the kernel cannot do without its vector cores.
  if (problem.mode == Mode::cube || mode_of(Request(request).unset(Key::mode), chip) == Mode::mix) return;
  trials.push_back({"use the cube alone",
                    {change_of(Key::mode, name_of(Mode::cube)),
                     change_of(Key::cores, ceil_div(problem.cores, chip.cores_per_cube(Mode::mix)))}});
}

}  // namespace

std::vector<Advice> advice_for(const Request& request, const ProfilePtr& chip, const std::vector<Finding>& findings) {
  const Problem problem = to_problem(request, chip);
  const Answer before = solve(problem);
  const std::optional<Candidate>& unchanged = before.best;
  std::vector<Advice> trials;
  if (unchanged) {
    add_layout_trials(problem, trials);
    add_kernel_trials(request, problem, trials);
  }
  for (const Finding& finding : findings) {
    for (const std::vector<Change>& way : finding.nearest) {
      const bool changes_keys =
          std::ranges::all_of(way, [](const Change& made) { return key_spelt(made.name).has_value(); });
      if (!unchanged && changes_keys) trials.push_back({"give it a tiling", way});
    }
  }

  std::vector<Advice> advice;
  for (Advice& trial : trials) {
    const Answer answer = solve(to_problem(changed(request, trial.changes), chip));
    const std::optional<Candidate>& best = answer.best;
    // Speed is not worth a warning that the request was free of.
    if (!best || (unchanged && answer.findings.size() > before.findings.size())) continue;
    trial.time_us = best->estimate.time_us;
    if (unchanged) trial.gain = 1 - trial.time_us / unchanged->estimate.time_us;
    advice.push_back(std::move(trial));
  }
  if (!unchanged) return advice;

  // Of two ways to do the same thing, only the faster is worth telling.
  std::ranges::stable_sort(advice, {}, &Advice::time_us);
  std::vector<Advice> distinct;
  for (Advice& next : advice) {
    if (std::ranges::count(distinct, next.what, &Advice::what) == 0) distinct.push_back(std::move(next));
  }
  return distinct;
}

}  // namespace tilingcalc
