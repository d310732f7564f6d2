#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <set>

#include "tilingcalc/commands/commands.hpp"
#include "tilingcalc/commands/sweep_run.hpp"
#include "tilingcalc/core/columns.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/models/model_cases.hpp"
#include "tilingcalc/input/requests/calls.hpp"
#include "tilingcalc/matmul/model/roofline.hpp"
#include "tilingcalc/op/matmul.hpp"

namespace tilingcalc {
namespace {

// A wrong chip is the flags' fault, and must not be blamed on every row.
void check_chips(std::span<const SweepAxis> axes, Targets& targets) {
  for (const SweepAxis& axis : axes) {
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

RowTiler built_in_tiler(Invocation& call) {
  const Arguments& arguments = call.arguments;
  if (!arguments.code.type.empty() && !is_known_matmul(arguments.code.type))
    throw InputError("--op", "the built-in operator is `matmul`; any other needs --source or --lib");
  for (const AxisKeys& keys : kAxisKeys) {
    if (!arguments.path.empty() || arguments.has_flag(keys.size)) continue;
    throw InputError(flag_of(keys.size) + " is missing: give --m, --n and --k, or a file of requests");
  }
  return [&call](const Case& row) {
    const std::shared_ptr<const Target> target = call.targets.of(row.record.request);
    Record record = run_matmul(*target, row.record.request, call.search);
    if (std::ranges::count(row.record.extras.keys(), extra::kMeasured) != 0) add_cold_figures(*target, record);
    return record;
  };
}

}  // namespace

Status execute_sweep(Arguments& arguments) {
  const std::string& format = arguments.output.format;
  if (!arguments.fields.empty() && (format == "html" || format == "cpp" || format == "cann"))
    throw InputError("--fields does not apply to -o " + format);
  if (!arguments.trial_folder.empty() && arguments.code.names_code())
    throw InputError("--trial", "it is for the built-in Matmul, and cannot go with --source or --lib");
  arguments.path = config_or_file(arguments.code.take_sources_from(arguments.files));
  arguments.allow_refresh();
  const uint64_t combinations = arrange_axes(arguments.axes);
  Invocation call(arguments);
  check_chips(arguments.axes, call.targets);
  const auto run_code = arguments.code.runner(call.targets, call.search);
  const RowTiler own_tiler = [&](const Case& row) { return run_code(row.call.get(), row.record.request); };
  const Status status = run_sweep(call, combinations, run_code ? own_tiler : built_in_tiler(call));
  call.trial.write();
  return status;
}

}  // namespace tilingcalc
