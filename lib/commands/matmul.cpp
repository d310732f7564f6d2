#include "tilingcalc/commands/matmul.hpp"

#include "tilingcalc/commands/families.hpp"
#include "tilingcalc/commands/tiling_source.hpp"
#include "tilingcalc/commands/unused_flags.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/platform/target.hpp"

namespace tilingcalc {

Status execute(MatmulArguments arguments) {
  if (arguments.trial.is_given() && !arguments.edits.empty()) throw InputError("--trial cannot go with --set");
  Targets targets = arguments.encoding.targets_for("");
  arguments.trial.prepare(arguments.search);
  if (arguments.trial.is_given()) expect_exact_part(arguments.request);
  arguments.measured.load(arguments.request, {}, arguments.encoding, targets, arguments.search);
  arguments.answers.load(arguments.output.format, arguments.encoding, targets, arguments.search);
  const bool is_edited = !arguments.edits.empty();
  const Checked checked = review(submit_flags(arguments.request, arguments.edits, arguments.search, targets),
                                 {.compares = is_edited, .replays = arguments.verify});
  const Record& record = checked.record;
  const Status status =
      is_edited ? print_checked(arguments.output, checked) : print_records(arguments.output, {&record, 1});
  arguments.trial.add(record);
  arguments.trial.write();
  arguments.measured.note_result(record);
  arguments.encoding.warn_if_unused("", targets);
  if (!record.tiling && arguments.verify) warn_unused("--verify", "there is no tiling to replay");
  if (!is_edited) {
    arguments.measured.warn_if_unused();
    warn_of_hidden_runners_up(arguments.search, arguments.output.format);
  } else if (arguments.search.top > 1) {
    warn_unused("--top", "--set edits the best tiling alone");
  }
  return status;
}

}  // namespace tilingcalc
