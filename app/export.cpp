#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "encoding_flag.hpp"
#include "measured_flag.hpp"
#include "output.hpp"
#include "shared_options.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/file.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/input_file.hpp"
#include "tilingcalc/input/requests/read_requests.hpp"
#include "tilingcalc/op/matmul.hpp"
#include "tilingcalc/report/diff/diff.hpp"
#include "tilingcalc/report/ship/cpp_text.hpp"
#include "tilingcalc/report/ship/export_header.hpp"
#include "tilingcalc/report/wording.hpp"
#include "unused_flags.hpp"

namespace tilingcalc {
namespace {

constexpr size_t kMostFunctions = 1000;

struct ExportArguments {
  std::string path, name;
  // Without --m. Only the chip's has several values.
  std::vector<SweepAxis> axes;
  bool has_range = false, is_constant = false;
  DynamicMOptions options;
  MeasuredFlag measured;
  EncodingFlag encoding;
  OutputOptions output;
  std::vector<std::string> command_line;
};

// One function on one chip.
struct WantedPlan {
  std::string name, place;
  Request request;
};

void take_range(ExportArguments& arguments, const std::string& text) {
  const std::vector<std::string_view> ends = split(text, ':');
  if (ends.size() > 2 || text.find(',') != std::string::npos ||
      std::ranges::any_of(ends, [](auto end) { return trim(end).empty(); })) {
    throw InputError(in_quotes(text) + " is not FIRST:LAST, such as 1:8192; every M between them is served");
  }
  DynamicMOptions& options = arguments.options;
  options.first = parse_integer(ends.front(), 1, limits::kMaxSize);
  options.last = parse_integer(ends.back(), 1, limits::kMaxSize);
  if (options.first > options.last)
    throw InputError(fmt::format("the range is reversed: it ends at {}, before {}", options.last, options.first));
  arguments.has_range = true;
}

void take_key(ExportArguments& arguments, Key key, const std::string& text) {
  if (key == Key::m) return take_range(arguments, text);
  arguments.axes.push_back(parse_axis(key, text));
  if (arguments.axes.back().size() > 1 && key != Key::soc && key != Key::platform) {
    throw InputError("only M and the chip may have several values here; list other requests in a table");
  }
}

class WantedPlans {
 public:
  WantedPlans(const ExportArguments& arguments, Targets& targets)
      : arguments_(arguments), targets_(targets), watch_(fixed_flags(arguments.axes), targets) {}

  void add(const std::string& name, const std::string& place, Request row) {
    if (arguments_.has_range) row.unset(Key::m);
    watch_.note_row(row);
    for_each_combination(row, arguments_.axes, [&](const Request& request) {
      for (const AxisKeys& keys : kAxisKeys) {
        if (request.has(keys.size) || (keys.size == Key::m && arguments_.has_range)) continue;
        throw InputError(flag_of(keys.size) +
                         " is missing: give --m FIRST:LAST, and --n and --k or a table of requests");
      }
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
    RequestReading reading{
        .source = source_name(arguments_.path), .flags = fixed_flags(arguments_.axes), .targets = &targets_};
    reading.remark = print_diagnostic;
    std::vector<std::string> unnamed;
    reading.take = [&](const RequestRow& row) {
      const std::string place = place_in(reading.source, row.line), name = name_in({.extras = row.carried});
      try {
        if (!row.error.empty()) throw InputError(row.error);
        if (name.empty()) return unnamed.push_back(place + ": left out: the row has no name");
        add(identifier_from(arguments_.name.empty() ? name : arguments_.name + "_" + identifier_part(name)), place,
            row.request);
      } catch (const InputError& error) {
        throw InputError(place, error.what());
      }
    };
    read_requests(file, reading);
    if (list.empty()) throw InputError(reading.source, "no row has a name for its function; add a column `name`");
    warn_of_rows(unnamed);
  }

  void warn_of_unused_flags() const { watch_.warn(); }

  std::vector<WantedPlan> list;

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

int run_export(ExportArguments& arguments) {
  const auto has_flag = [&](Key key) { return std::ranges::count(arguments.axes, key, &SweepAxis::key) != 0; };
  expect_one_chip(has_flag(Key::soc), has_flag(Key::platform));
  arrange_axes(arguments.axes);
  Targets targets = arguments.encoding.targets_for(arguments.path);
  arguments.measured.load(arguments.axes, targets, arguments.options.search);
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
      return static_cast<int>(Status::failed);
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
  arguments.measured.warn_if_unused();
  arguments.encoding.warn_if_unused(arguments.path, targets);
  if (!arguments.is_constant) std::ranges::for_each(summary, print_diagnostic);
  return 0;
}

}  // namespace

Command export_command() {
  const auto arguments = std::make_shared<ExportArguments>();
  ExportArguments& taken = *arguments;
  Command command;
  command.options = {
      {"FILE", "", "A table of requests: each named row gets a function; - is standard input",
       [&taken](const std::string& path) { taken.path = non_empty(path); }},
      {"--name", "NAME", "The function's name (default matmul_tiling_for), or what the rows' names follow",
       [&taken](const std::string& name) { taken.name = identifier_from(name); }},
      {"--tolerance", "PERCENT", "How far an estimate may exceed that of its M's own tiling (default 3%)",
       [&taken](const std::string& text) { taken.options.tolerance = parse_percentage(text) / 100; }},
      {"--constant", "", "For one shape, write the kernel's MatmulApiStaticTiling instead",
       [&taken](const std::string& on) { taken.is_constant = parse_switch(on); }},
  };
  taken.encoding.add_to(command);
  add_key_options(command, [&taken](Key key, const std::string& text) { take_key(taken, key, text); });
  add_wide_option(command, taken.options.search);
  taken.measured.add_to(command);
  add_out_option(command, taken.output);
  command.examples = {
      {"tilingcalc export --soc 910b3 --m 1:8192 --n 11008 --k 4096 --dtype bf16 --trans-b --l2 cold --name up --out "
       "up.h",
       "A function for op_host that serves every M of the range"},
      {"tilingcalc export layers.csv --m 1:4096 --soc 910b1,910b3", "One for each row, which takes the chip too"},
      {"tilingcalc export --m 128 --n 4096 --k 4096 --constant --name kDecode", "A constant tiling for the kernel"},
  };
  command.note_command_line = [&taken](std::vector<std::string> words) { taken.command_line = std::move(words); };
  command.run = [arguments] { return run_export(*arguments); };
  return command;
}

}  // namespace tilingcalc
