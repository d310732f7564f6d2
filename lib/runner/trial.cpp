#include "tilingcalc/runner/trial.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/cann/registry.hpp"
#include "tilingcalc/cann/tiling_scope.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/op/bind.hpp"
#include "tilingcalc/op/infer.hpp"
#include "tilingcalc/op/launch.hpp"
#include "tilingcalc/op/tensor_text.hpp"
#include "tilingcalc/runner/decode.hpp"
#include "tilingcalc/runner/hidden_faults.hpp"
#include "tilingcalc/runner/submit.hpp"

namespace tilingcalc {
namespace {

// The most that the vendor's single-operator runtime gives.
constexpr size_t kTilingCapacity = 8192;

std::string type_meant_by(const std::string& type, const BuiltOperator& built) {
  const std::vector<std::string> types = tileable_op_types();
  if (std::ranges::count(types, type) != 0) return type;
  std::vector<std::string> defined, unborrowed;
  for (const std::string& known : types) {
    if (same_name(known, type)) return known;
    const std::vector<std::string> files = files_registering_tiling(known);
    if (std::ranges::count(built.own_types, known) != 0) defined.push_back(known);
    if (files.empty() || std::ranges::count(built.borrowed, files.front()) == 0) unborrowed.push_back(known);
  }
  if (!type.empty()) {
    throw InputError(fmt::format("the code has no tiling function for {}; with --op it can be run as {}",
                                 in_quotes(type), join_or(types)));
  }
  // A folder often registers the tiling of a sibling too, but it defines only its own operator.
  if (defined.size() == 1) return defined.front();
  if (unborrowed.size() == 1) return unborrowed.front();
  throw InputError("the code has several operators; choose with --op: " + join_or(types));
}

Value echo(const std::vector<Port>& ports) {
  Value object = Value::object();
  for (size_t i = 0; i < ports.size(); ++i) {
    if (ports[i].empty()) continue;
    Value texts;
    for (const TensorDescription& tensor : ports[i]) texts.push(tensor_text(tensor));
    const std::string& name = ports[i].front().name;
    const bool is_usable = !name.empty() && object.find(name) == nullptr;
    object.add(is_usable ? name : std::to_string(i), ports[i].size() == 1 ? texts.items().front() : texts);
  }
  return object;
}

Value echo(const std::vector<Attribute>& attributes) {
  Value object = Value::object();
  for (const Attribute& attribute : attributes) object.add(attribute.name, to_value(attribute.value));
  return object;
}

}  // namespace

void fail(Record& record, Fault fault, std::string message) {
  record.status = Status::failed;
  record.findings.insert(record.findings.begin(), finding_of(fault, std::move(message)));
}

void run_trial(const Job& job, const ProfilePtr& chip, Record& record,
               const std::function<void(std::string_view stage)>& enter) {
  OpDescription op = *job.op;
  record.op = op.type = type_meant_by(op.type, job.built);
  const gert::OpImpl& impl = *find_op_impl(op.type);
  if (impl.tiling_files.size() > 1) {
    throw InputError(
        fmt::format("{} has two tiling functions, from {} and from {}; give --source only the files for this chip",
                    op.type, shown_path(impl.tiling_files[0]), shown_path(impl.tiling_files[1])));
  }
  op = bind(op, impl, *chip, record.notes);
  record.extras.add(extra::kInputs, echo(op.inputs));
  record.extras.add(extra::kAttributes, echo(op.attributes));

  TilingScope scope;
  scope.options = job.options;
  scope.search = job.search;
  scope.search.timings = job.timings.empty() ? nullptr : &job.timings;
  if (job.search.answers != nullptr) scope.search.answers = &job.answers;
  scope.chip = chip;
  scope.ships_with_cann = true;
  scope.on_value_too_wide = [](const std::string& deed, const char* file, int line) {
    stop_operator(Fault::field_width, deed, file, line);
  };
  const auto fail_with_reasons = [&](const std::string& failure) {
    fail(record, Fault::op_failed,
         scope.logged_errors.empty() ? failure : failure + ": " + join(scope.logged_errors, "; "));
  };
  enter("an infer function");
  if (const std::string failure = infer_outputs(op, impl, *chip, record.notes); !failure.empty()) {
    return fail_with_reasons(failure);
  }
  scope.logged_errors.clear();
  record.extras.add(extra::kOutputs, echo(op.outputs));

  StructFinder finder(op.type);
  scope.on_struct_saved = [&](const optiling::TilingDef& data, const void* address) { finder.see(data, address); };
  const auto inspect = [&](gert::TilingContext& context) { finder.settle(context); };
  const LaunchResult result = launch(
      op, chip, job.compiled_json,
      {.tiling_capacity = std::max(kTilingCapacity, finder.registered_size()), .enter = enter, .inspect = inspect});
  enter("reading the results, in memory that the operator may have damaged,");

  if (!result.ok()) fail_with_reasons(result.failure);
  record = review(submit_run(record, {op, chip, result, scope, finder})).record;
}

}  // namespace tilingcalc
