#include "tilingcalc/commands/run.hpp"

#include <fmt/core.h>

#include <utility>

#include "tilingcalc/commands/unused_flags.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/file.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/op_descriptions.hpp"
#include "tilingcalc/input/requests/calls.hpp"
#include "tilingcalc/op/matmul.hpp"
#include "tilingcalc/op/matmul_description.hpp"
#include "tilingcalc/op/wrapped_matmuls.hpp"
#include "tilingcalc/platform/target.hpp"

namespace tilingcalc {
namespace {

// `own` gets the keys that the description settles.
Record run_builtin(OpDescription op, const Request& defaults, const RunArguments& arguments, Targets& targets,
                   Request& own) {
  const std::string type = arguments.code.type.empty() ? op.type : arguments.code.type;
  if (is_wrapped_matmul(type)) op.type = type;
  DescribedMatmul wrapped = unwrap_matmul(op, *targets.of(defaults)->chip);
  if (!is_known_matmul(type)) {
    throw InputError(
        fmt::format("op {} is not a MatMul, BatchMatMul, QuantBatchMatmulV3 or GroupedMatmul; give its code with "
                    "--source, or --op matmul to read it as one",
                    in_quotes(type)));
  }
  own = read_own_keys(op, defaults).request.fill_from(wrapped.request);
  const DescribedMatmul matmul = read_matmul(op, wrapped.request.fill_from(defaults));
  Record record = run_matmul(*targets.of(matmul.request), matmul.request, arguments.search);
  for (const auto& notes : {matmul.notes, wrapped.notes})
    record.notes.insert(record.notes.end(), notes.begin(), notes.end());
  return record;
}

std::string description_path(RunArguments& arguments) {
  std::string path = arguments.code.take_sources_from(arguments.files);
  if (path.empty() && !arguments.code.names_code() && !arguments.code.has_inputs()) {
    throw InputError("give a description file, or - for standard input");
  }
  return path;
}

std::vector<Record> run_file(const std::string& path, const RunArguments& arguments, Targets& targets,
                             FlagWatch& watch) {
  const std::string text = read_file(path, limits::kFileBytes, arguments.encoding.name());
  const std::vector<PlacedDescription> descriptions = read_descriptions(text, source_name(path));
  const auto run_code = arguments.code.op_runner(targets, arguments.search);
  std::vector<Record> records;
  for (const PlacedDescription& placed : descriptions) {
    try {
      // Flags win, but compiled JSON belongs to the description that holds it.
      const Request compiled = Request().parse(Key::compiled_json, placed.request.text(Key::compiled_json));
      const Request defaults = Request(compiled).fill_from(arguments.defaults).fill_from(placed.request);
      Request own = arguments.code.settled_keys(true);
      records.push_back(run_code ? run_code(placed.op, defaults)
                                 : run_builtin(placed.op, defaults, arguments, targets, own));
      watch.note_row(own.fill_from(compiled));
    } catch (const InputError& error) {
      throw InputError(placed.place, error.what());
    }
  }
  return records;
}

}  // namespace

Status execute(RunArguments arguments) {
  const std::string path = description_path(arguments);
  Targets targets = arguments.encoding.targets_for(path);
  // A wrong chip is the flags' fault, and must not be blamed on a line of the file.
  targets.of(arguments.defaults);
  arguments.measured.load(arguments.defaults, {}, arguments.encoding, targets, arguments.search);
  arguments.answers.load(arguments.output.format, arguments.encoding, targets, arguments.search);
  FlagWatch watch(arguments.defaults, targets);
  std::vector<Record> records;
  if (path.empty()) {
    records.push_back(arguments.code.row_runner(targets, arguments.search)(arguments.defaults));
    watch.note_row(arguments.code.settled_keys(false));
  } else {
    records = run_file(path, arguments, targets, watch);
  }
  const Status status = print_records(arguments.output, records);
  for (const Record& record : records) {
    watch.note_result(record);
    arguments.measured.note_result(record);
  }
  arguments.measured.warn_if_unused();
  watch.warn();
  arguments.encoding.warn_if_unused(path, targets);
  warn_of_hidden_runners_up(arguments.search, arguments.output.format);
  return status;
}

}  // namespace tilingcalc
