#include <fmt/core.h>

#include "tilingcalc/commands/commands.hpp"
#include "tilingcalc/commands/invocation.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/file.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/op_descriptions.hpp"
#include "tilingcalc/input/requests/calls.hpp"
#include "tilingcalc/op/matmul.hpp"
#include "tilingcalc/op/matmul_description.hpp"
#include "tilingcalc/op/wrapped_matmuls.hpp"

namespace tilingcalc {
namespace {

// `own` gets the keys that the description settles.
Record run_builtin(OpDescription op, const Request& defaults, Invocation& call, Request& own) {
  const std::string type = call.arguments.code.type.empty() ? op.type : call.arguments.code.type;
  if (is_wrapped_matmul(type)) op.type = type;
  DescribedMatmul wrapped = unwrap_matmul(op, *call.targets.of(defaults)->chip);
  if (!is_known_matmul(type)) {
    throw InputError(
        fmt::format("op {} is not a MatMul, BatchMatMul, QuantBatchMatmulV3 or GroupedMatmul; give its code with "
                    "--source, or --op matmul to read it as one",
                    in_quotes(type)));
  }
  own = read_own_keys(op, defaults).request.fill_from(wrapped.request);
  const DescribedMatmul matmul = read_matmul(op, wrapped.request.fill_from(defaults));
  Record record = run_matmul(*call.targets.of(matmul.request), matmul.request, call.search);
  for (const auto& notes : {matmul.notes, wrapped.notes})
    record.notes.insert(record.notes.end(), notes.begin(), notes.end());
  return record;
}

std::vector<Record> run_file(Invocation& call) {
  const Arguments& arguments = call.arguments;
  const std::string text = read_file(arguments.path, limits::kFileBytes, arguments.encoding);
  const std::vector<PlacedDescription> descriptions = read_descriptions(text, source_name(arguments.path));
  const auto run_code = arguments.code.runner(call.targets, call.search);
  std::vector<Record> records;
  for (const PlacedDescription& placed : descriptions) {
    at_place(placed.place, [&] {
      // Flags win, but compiled JSON belongs to the description that holds it.
      const Request compiled = Request().parse(Key::compiled_json, placed.request.text(Key::compiled_json));
      const Request defaults = Request(compiled).fill_from(arguments.flags).fill_from(placed.request);
      Request own = arguments.code.settled_keys(true);
      records.push_back(run_code ? run_code(&placed.op, defaults) : run_builtin(placed.op, defaults, call, own));
      call.watch.note_row(own.fill_from(compiled));
    });
  }
  return records;
}

}  // namespace

Status execute_run(Arguments& arguments) {
  arguments.path = arguments.code.take_sources_from(arguments.files);
  if (arguments.path.empty() && !arguments.code.names_code() && !arguments.code.has_inputs())
    throw InputError("give a description file, or - for standard input");
  Invocation call(arguments);
  std::vector<Record> records;
  if (arguments.path.empty()) {
    records.push_back(arguments.code.runner(call.targets, call.search)(nullptr, arguments.flags));
    call.watch.note_row(arguments.code.settled_keys(false));
  } else {
    records = run_file(call);
  }
  const Status status = print_records(arguments.output, records);
  for (const Record& record : records) call.note_result(record);
  call.warn_of_unused_flags();
  return status;
}

}  // namespace tilingcalc
