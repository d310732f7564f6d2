#include "tilingcalc/commands/matmul.hpp"

#include "tilingcalc/commands/check_output.hpp"
#include "tilingcalc/commands/input_encoding.hpp"
#include "tilingcalc/commands/measured_files.hpp"
#include "tilingcalc/commands/output.hpp"
#include "tilingcalc/commands/tiling_source.hpp"
#include "tilingcalc/commands/trial_folder.hpp"
#include "tilingcalc/commands/unused_flags.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/matmul/replay/verify.hpp"
#include "tilingcalc/op/matmul.hpp"
#include "tilingcalc/platform/target.hpp"
#include "tilingcalc/report/formats.hpp"

namespace tilingcalc {
namespace {

Status print_matmul(const MatmulArguments& arguments, Targets& targets, Record record) {
  if (record.tiling && !arguments.edits.empty()) {
    Checked checked =
        check_record(std::move(record), {.flags = arguments.request, .edits = arguments.edits, .targets = &targets});
    if (arguments.verify) verify(checked);
    return print_checked(arguments.output, checked);
  }
  if (record.tiling && arguments.verify) {
    const Problem problem = to_problem(record.request, targets.of(arguments.request)->chip);
    add_replay(record, problem, *record.tiling);
  }
  return print_records(arguments.output, {&record, 1});
}

}  // namespace

Status execute(MatmulArguments arguments) {
  if (arguments.trial.is_given() && !arguments.edits.empty()) throw InputError("--trial cannot go with --set");
  Targets targets = arguments.encoding.targets_for("");
  arguments.trial.prepare(arguments.search);
  arguments.measured.load(arguments.request, targets, arguments.search);
  const Record record = run_matmul(*targets.of(arguments.request), arguments.request, arguments.search);
  const Status status = print_matmul(arguments, targets, record);
  arguments.trial.add(record);
  arguments.trial.write();
  arguments.measured.note_result(record);
  arguments.measured.warn_if_unused();

  FlagWatch watch(arguments.request, targets);
  watch.note_row({});
  watch.note_result(record);
  watch.warn();
  arguments.encoding.warn_if_unused("", targets);
  if (!record.tiling && !arguments.edits.empty()) warn_unused("--set", "there is no tiling to edit");
  if (!record.tiling && arguments.verify) warn_unused("--verify", "there is no tiling to replay");
  if (arguments.edits.empty()) {
    warn_of_hidden_runners_up(arguments.search, arguments.output.format);
  } else if (arguments.search.top > 1) {
    warn_unused("--top", "--set edits the best tiling alone");
  }
  return status;
}

}  // namespace tilingcalc
