#include "tilingcalc/commands/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <set>

#include "tilingcalc/commands/unused_flags.hpp"
#include "tilingcalc/core/columns.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/models/model_cases.hpp"
#include "tilingcalc/input/requests/calls.hpp"
#include "tilingcalc/matmul/model/roofline.hpp"
#include "tilingcalc/op/matmul.hpp"
#include "tilingcalc/platform/target.hpp"

namespace tilingcalc {
namespace {

bool has_flag(const SweepPlan& plan, Key key) { return std::ranges::count(plan.axes, key, &SweepAxis::key) > 0; }

// A wrong chip is the flags' fault, and must not be blamed on every row.
void check_chips(const SweepPlan& plan, Targets& targets) {
  expect_one_chip(has_flag(plan, Key::soc), has_flag(plan, Key::platform));
  for (const SweepAxis& axis : plan.axes) {
    if (axis.key != Key::soc && info_of(axis.key).kind != KeyKind::path) continue;
    std::multiset<std::string> names;
    for_each_combination({}, {&axis, 1}, [&](const Request& request) {
      const std::string& name = *names.insert(targets.of(request)->chip->name);
      if (axis.key == Key::soc || names.count(name) != 2) return;
      print_diagnostic(fmt::format(
          "warning: several values of {} are called {}, so their results look alike and share a curve{}",
          flag_of(axis.key), in_quotes(name), axis.key == Key::platform ? "; give each profile a `name`" : ""));
    });
  }
}

// Puts the estimate for a cold L2, and the least time that memory needs, beside a row's measured time.
void add_cold_figures(const Target& target, Record& record) {
  Value cold, floor;
  if (record.estimate) {
    const Request request = Request(record.request).set(Key::l2, L2State::cold);
    cold = rounded(run_matmul(target, request).estimate.value_or(*record.estimate).time_us);
    floor = rounded(memory_floor_us(to_problem(request, target.chip)));
  }
  record.extras.add(extra::kColdEstimate, cold);
  record.extras.add(extra::kMemoryFloor, floor);
}

void use_builtin(SweepPlan& plan, const SearchOptions& search, const std::string& op, Targets& targets) {
  if (!op.empty() && !is_known_matmul(op)) {
    throw InputError("--op", "the built-in operator is `matmul`; any other needs --source or --lib");
  }
  for (const AxisKeys& keys : kAxisKeys) {
    if (!plan.path.empty() || has_flag(plan, keys.size)) continue;
    throw InputError(flag_of(keys.size) + " is missing: give --m, --n and --k, or a file of requests");
  }
  plan.wanted = op.empty() ? Wanted::known_matmuls : Wanted::custom_matmuls_too;
  plan.user_operator = op;
  plan.run = [&targets, &search](const Case& row) {
    const std::shared_ptr<const Target> target = targets.of(row.record.request);
    Record record = run_matmul(*target, row.record.request, search);
    if (std::ranges::count(row.record.extras.keys(), extra::kMeasured) != 0) add_cold_figures(*target, record);
    return record;
  };
}

}  // namespace

Status execute(SweepArguments arguments) {
  SweepPlan& plan = arguments.plan;
  if (!plan.fields.empty() &&
      (plan.output.format == "html" || plan.output.format == "cpp" || plan.output.format == "cann")) {
    throw InputError("--fields does not apply to -o " + plan.output.format);
  }
  plan.path = config_or_file(arguments.code.take_sources_from(arguments.files));
  plan.output.may_refresh = plan.fields.empty() && plan.encoding.name().empty() && !arguments.measured.is_given();
  Targets targets = plan.encoding.targets_for(plan.path);
  check_chips(plan, targets);
  if (arguments.trial.is_given() && arguments.code.names_code()) {
    throw InputError("--trial", "it is for the built-in Matmul, and cannot go with --source or --lib");
  }
  arguments.trial.prepare(plan.search);
  arguments.measured.load(fixed_flags(plan.axes), plan.axes, plan.encoding, targets, plan.search);
  arguments.answers.load(plan.output.format, plan.encoding, targets, plan.search);
  plan.observe = [&](const Record& record) {
    arguments.measured.note_result(record);
    arguments.trial.add(record);
  };
  const SearchOptions search = plan.search;
  if (const auto run_call = arguments.code.op_runner(targets, search)) {
    plan.wanted = Wanted::user_operator;
    plan.user_operator = arguments.code.type;
    plan.rows_are_slow = true;
    plan.settled_keys = [&code = arguments.code](const Case& row) { return code.settled_keys(row.call != nullptr); };
    plan.run = [run_call, &code = arguments.code](const Case& row) {
      return run_call(row.call ? *row.call : code.call_for(row.record.request), row.record.request);
    };
  } else {
    use_builtin(plan, search, arguments.code.type, targets);
  }
  const Status status = run_sweep(std::move(plan), targets);
  arguments.measured.warn_if_unused();
  arguments.trial.write();
  return status;
}

}  // namespace tilingcalc
