#include "tilingcalc/commands/commands.hpp"
#include "tilingcalc/commands/families.hpp"
#include "tilingcalc/commands/tiling_source.hpp"
#include "tilingcalc/core/error.hpp"

namespace tilingcalc {

Status execute_matmul(Arguments& arguments) {
  const bool is_edited = !arguments.edits.empty();
  if (!arguments.trial_folder.empty() && is_edited) throw InputError("--trial cannot go with --set");
  Invocation call(arguments);
  if (call.search.is_for_trial) expect_exact_part(arguments.flags);
  const Checked checked = review_flags(call, {.compares = is_edited, .replays = arguments.verify});
  const Status status =
      is_edited ? print_checked(arguments.output, checked) : print_records(arguments.output, {&checked.record, 1});
  call.trial.write();
  call.warn_of_unused_flags();
  if (!checked.record.tiling && arguments.verify) warn_unused("--verify", "there is no tiling to replay");
  return status;
}

}  // namespace tilingcalc
