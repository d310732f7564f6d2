#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/commands/commands.hpp"
#include "tilingcalc/commands/families.hpp"
#include "tilingcalc/commands/invocation.hpp"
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

// Adds the row once for each chip.
void add_wanted(Invocation& call, const WantedPlan& row, std::vector<WantedPlan>& wanted) {
  const auto chip_of = [&](const Request& request) { return call.targets.of(request)->chip->name; };
  for_each_combination(row.request, call.arguments.axes, [&](const Request& request) {
    for (const AxisKeys& keys : kAxisKeys) {
      if (request.has(keys.size) || (keys.size == Key::m && call.arguments.has_range)) continue;
      throw InputError(flag_of(keys.size) + " is missing: give --m FIRST:LAST, and --n and --k or a table of requests");
    }
    expect_exact_part(request);
    const auto twin = std::ranges::find_if(wanted, [&](const WantedPlan& other) {
      return other.name == row.name && chip_of(other.request) == chip_of(request);
    });
    // A table often lists a layer once for each M.
    if (twin != wanted.end() && twin->request == request) return;
    if (twin != wanted.end())
      throw InputError(row.name + " names another request too" +
                       (twin->place.empty() ? "" : ", that of " + twin->place));
    expect_at_most(wanted.size() + 1, kMostFunctions, "functions");
    wanted.push_back({row.name, row.place, request});
  });
}

// After --name, a row's name may be any word, but must still leave something.
std::string function_name(const std::string& prefix, const std::string& name) {
  const bool leaves_something = std::ranges::any_of(name, [](char c) { return is_in_name(c) && c != '_'; });
  return identifier_from(prefix.empty() || !leaves_something ? name : prefix + "_" + name);
}

// Tells apart the variants of a layer whose blocks are not all quantised alike: "w8a8_per_token", "w16a16".
std::string scheme_name(const Request& request) {
  return fmt::format("w{}a{}{}{}", bits_of(request.get<Dtype>(Key::dtype_b)), bits_of(request.get<Dtype>(Key::dtype_a)),
                     request.has(Key::antiquant_group) ? "_g" + request.text(Key::antiquant_group) : "",
                     request.get<bool>(Key::per_token) ? "_per_token" : "");
}

void add_layers(Invocation& call, const std::vector<WantedPlan>& layers, std::vector<WantedPlan>& wanted) {
  for (WantedPlan layer : layers) {
    const auto is_variant = [&](const WantedPlan& other) {
      return other.name == layer.name && scheme_name(other.request) != scheme_name(layer.request) &&
             call.targets.of(other.request)->chip->name == call.targets.of(layer.request)->chip->name;
    };
    if (std::ranges::any_of(layers, is_variant)) layer.name += "_" + scheme_name(layer.request);
    at_place(layer.place, [&] { add_wanted(call, layer, wanted); });
  }
}

void add_table(Invocation& call, std::vector<WantedPlan>& wanted) {
  const Arguments& arguments = call.arguments;
  InputFile file(arguments.path, arguments.encoding);
  Reading reading = call.reading_of_requests();
  if (arguments.has_range) reading.model.tokens = parse_axis(Key::m, std::to_string(arguments.range.last));
  reading.note_model = [&](const std::string& /*left_out*/) {
    call.has_read_model = true;
    if (reading.model.tp && reading.model.tp->size() > 1) throw InputError("--tp", "a header is for one value");
  };
  std::vector<std::string> not_linear, unnamed;
  std::vector<WantedPlan> layers;
  reading.take = [&](Case row) {
    const std::string place = place_in(reading.source, row.line), name = name_in(row.record);
    Request& request = row.record.request;
    at_place(place, [&] {
      if (!row.error.empty()) throw InputError(row.error);
      if (row.is_layer && (request.has(Key::groups) || request.has(Key::batch_b))) {
        if (std::ranges::count(not_linear, name) == 0) not_linear.push_back(name);
        return;
      }
      if (name.empty()) return unnamed.push_back(place + ": left out: the row has no name");
      if (arguments.has_range) request.unset(Key::m);
      call.watch.note_row(row.is_layer ? Request() : request);
      const WantedPlan plan{function_name(arguments.function_name, name), place, request};
      if (row.is_layer) return layers.push_back(plan);
      add_wanted(call, plan, wanted);
    });
  };
  read_cases(file, reading);
  add_layers(call, layers, wanted);
  if (wanted.empty()) throw InputError(reading.source, "no row has a name for its function; add a column `name`");
  warn_of_rows(unnamed);
  if (!not_linear.empty())
    print_diagnostic("note: these are no plain linear layers, and get no function: " + join(not_linear));
}

DynamicM plan_for(const WantedPlan& wanted, Invocation& call) {
  const Arguments& arguments = call.arguments;
  DynamicMOptions options = arguments.range;
  options.search = call.search;
  if (!arguments.has_range) options.first = options.last = wanted.request.get(Key::m);
  if (arguments.is_constant && options.first != options.last)
    throw InputError("--constant is for one shape, so --m cannot be a range");
  return plan_dynamic_m(*call.targets.of(wanted.request), wanted.request, options);
}

}  // namespace

Status execute_export(Arguments& arguments) {
  arrange_axes(arguments.axes);
  arguments.path = config_or_file(arguments.path);
  Invocation call(arguments);
  std::vector<WantedPlan> wanted;
  if (arguments.path.empty()) {
    call.watch.note_row({});
    add_wanted(call, {arguments.function_name.empty() ? "matmul_tiling_for" : arguments.function_name}, wanted);
  } else {
    add_table(call, wanted);
  }

  std::vector<ExportedFunction> functions;
  std::vector<std::string> summary;
  for (const WantedPlan& each : wanted) {
    DynamicM plan = at_place(each.place, [&] { return plan_for(each, call); });
    const std::string title = fmt::format("{} on {}", each.name, plan.chip->name);
    if (!plan.failure.empty()) {
      print_diagnostic(title + ": " + plan.failure);
      return Status::failed;
    }
    if (plan.measured != 0) call.has_used_timings = true;
    summary.push_back(fmt::format("{}: {} range{} of M, estimated at most {:.2f}% above each M's own tiling", title,
                                  plan.ranges.size(), plan.ranges.size() == 1 ? "" : "s", 100 * plan.worst_excess));
    auto function = std::ranges::find(functions, each.name, &ExportedFunction::name);
    if (function == functions.end()) function = functions.insert(function, {each.name});
    function->plans.push_back(std::move(plan));
  }
  write_output(arguments.output,
               (arguments.is_constant ? constant_header : host_header)(functions, arguments.command_line));
  call.warn_of_unused_flags();
  if (!arguments.is_constant) std::ranges::for_each(summary, print_diagnostic);
  return Status::ok;
}

}  // namespace tilingcalc
