#include "tilingcalc/commands/export.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/commands/families.hpp"
#include "tilingcalc/commands/unused_flags.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/file.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/models/model_cases.hpp"
#include "tilingcalc/input/read_cases.hpp"
#include "tilingcalc/report/ship/cpp_text.hpp"
#include "tilingcalc/report/ship/export_header.hpp"
#include "tilingcalc/report/wording.hpp"

namespace tilingcalc {
namespace {

constexpr size_t kMostFunctions = 1000;

// This is what one exported function must serve on one chip.
struct WantedPlan {
  std::string name, place;
  Request request;
};

class WantedPlans {
 public:
  WantedPlans(const ExportArguments& arguments, Targets& targets)
      : arguments_(arguments), targets_(targets), watch_(fixed_flags(arguments.axes), targets) {}

  void add(const std::string& name, const std::string& place, Request row, bool is_layer = false) {
    if (arguments_.has_range) row.unset(Key::m);
    watch_.note_row(is_layer ? Request() : row);
    for_each_combination(row, arguments_.axes, [&](const Request& request) {
      for (const AxisKeys& keys : kAxisKeys) {
        if (request.has(keys.size) || (keys.size == Key::m && arguments_.has_range)) continue;
        throw InputError(flag_of(keys.size) +
                         " is missing: give --m FIRST:LAST, and --n and --k or a table of requests");
      }
      expect_exact_part(request);
      const auto twin = std::ranges::find_if(list, [&](const WantedPlan& other) {
        return other.name == name && targets_.of(other.request)->chip->name == targets_.of(request)->chip->name;
      });
      // A table often lists a layer once for each M.
      if (twin != list.end() && twin->request == request) return;
      if (twin != list.end())
        throw InputError(
            fmt::format("{} names another request too{}", name, twin->place.empty() ? "" : ", that of " + twin->place));
      if (list.size() == kMostFunctions)
        throw InputError(fmt::format("more than the limit of {} functions", kMostFunctions));
      list.push_back({name, place, request});
    });
  }

  void add_table() {
    InputFile file(arguments_.path, arguments_.encoding.name());
    Reading reading{.source = source_name(arguments_.path),
                    .flags = fixed_flags(arguments_.axes),
                    .targets = &targets_,
                    .axes = arguments_.axes,
                    .model = arguments_.model};
    if (arguments_.has_range) reading.model.tokens = parse_axis(Key::m, std::to_string(arguments_.options.last));
    reading.note_model = [&](const std::string& /*left_out*/) {
      is_model = true;
      if (reading.model.tp && reading.model.tp->size() > 1) throw InputError("--tp", "a header is for one value");
    };
    std::vector<std::string> not_linear;
    reading.remark = print_diagnostic;
    std::vector<std::string> unnamed;
    reading.take = [&](const Case& row) {
      const std::string place = place_in(reading.source, row.line), name = name_in({.extras = row.record.extras});
      try {
        if (!row.error.empty()) throw InputError(row.error);
        if (row.is_layer && (row.record.request.has(Key::groups) || row.record.request.has(Key::batch_b))) {
          if (std::ranges::count(not_linear, name) == 0) not_linear.push_back(name);
          return;
        }
        if (name.empty()) return unnamed.push_back(place + ": left out: the row has no name");
        add(identifier_from(arguments_.name.empty() ? name : arguments_.name + "_" + identifier_part(name)), place,
            row.record.request, row.is_layer);
      } catch (const InputError& error) {
        throw InputError(place, error.what());
      }
    };
    read_cases(file, reading);
    if (list.empty()) throw InputError(reading.source, "no row has a name for its function; add a column `name`");
    warn_of_rows(unnamed);
    if (!not_linear.empty())
      print_diagnostic("note: these are no plain linear layers, and get no function: " + join(not_linear));
  }

  void warn_of_unused_flags() const { watch_.warn(); }

  std::vector<WantedPlan> list;
  bool is_model = false;

 private:
  // After --name, a row's name may be any word, but must still leave something.
  static std::string identifier_part(const std::string& name) {
    return std::ranges::any_of(name, [](char c) { return is_in_name(c) && c != '_'; }) ? name : identifier_from(name);
  }

  const ExportArguments& arguments_;
  Targets& targets_;
  FlagWatch watch_;
};

DynamicM plan_for(const WantedPlan& wanted, const ExportArguments& arguments, Targets& targets) try {
  DynamicMOptions options = arguments.options;
  if (!arguments.has_range) options.first = options.last = wanted.request.get(Key::m);
  if (arguments.is_constant && options.first != options.last)
    throw InputError("--constant is for one shape, so --m cannot be a range");
  return plan_dynamic_m(*targets.of(wanted.request), wanted.request, options);
} catch (const InputError& error) {
  if (wanted.place.empty()) throw;
  throw InputError(wanted.place, error.what());
}

}  // namespace

Status execute(ExportArguments arguments) {
  const auto has_flag = [&](Key key) { return std::ranges::count(arguments.axes, key, &SweepAxis::key) != 0; };
  expect_one_chip(has_flag(Key::soc), has_flag(Key::platform));
  arrange_axes(arguments.axes);
  arguments.path = config_or_file(arguments.path);
  Targets targets = arguments.encoding.targets_for(arguments.path);
  arguments.measured.load(fixed_flags(arguments.axes), arguments.axes, arguments.encoding, targets,
                          arguments.options.search);
  WantedPlans wanted(arguments, targets);
  if (arguments.path.empty()) {
    wanted.add(arguments.name.empty() ? "matmul_tiling_for" : arguments.name, "", {});
  } else {
    wanted.add_table();
  }

  std::vector<ExportedFunction> functions;
  std::vector<std::string> summary;
  for (const WantedPlan& each : wanted.list) {
    DynamicM plan = plan_for(each, arguments, targets);
    const std::string title = fmt::format("{} on {}", each.name, plan.chip->name);
    if (!plan.failure.empty()) {
      print_diagnostic(title + ": " + plan.failure);
      return Status::failed;
    }
    if (plan.measured != 0) arguments.measured.note_use();
    summary.push_back(fmt::format("{}: {} range{} of M, estimated at most {:.2f}% above each M's own tiling", title,
                                  plan.ranges.size(), plan.ranges.size() == 1 ? "" : "s", 100 * plan.worst_excess));
    auto function = std::ranges::find(functions, each.name, &ExportedFunction::name);
    if (function == functions.end()) function = functions.insert(function, {each.name});
    function->plans.push_back(std::move(plan));
  }
  write_output(arguments.output,
               (arguments.is_constant ? constant_header : host_header)(functions, arguments.command_line));
  wanted.warn_of_unused_flags();
  if (arguments.model.is_given() && !wanted.is_model) warn_of_no_model();
  arguments.measured.warn_if_unused();
  arguments.encoding.warn_if_unused(arguments.path, targets);
  if (!arguments.is_constant) std::ranges::for_each(summary, print_diagnostic);
  return Status::ok;
}

}  // namespace tilingcalc
