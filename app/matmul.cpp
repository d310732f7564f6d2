#include <memory>

#include "check_output.hpp"
#include "encoding_flag.hpp"
#include "measured_flag.hpp"
#include "output.hpp"
#include "shared_options.hpp"
#include "tiling_source.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/matmul/replay/verify.hpp"
#include "tilingcalc/op/matmul.hpp"
#include "tilingcalc/platform/target.hpp"
#include "tilingcalc/report/formats.hpp"
#include "trial_folder.hpp"
#include "unused_flags.hpp"

namespace tilingcalc {
namespace {

struct MatmulArguments {
  Request request;
  SearchOptions search;
  OutputOptions output;
  EncodingFlag encoding;
  std::vector<Edit> edits;
  bool verify = false;
  MeasuredFlag measured;
  TrialFolder trial;
};

int print_matmul(const MatmulArguments& arguments, Targets& targets, Record record) {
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

int run_matmul_command(MatmulArguments& arguments) {
  if (arguments.trial.is_given() && !arguments.edits.empty()) throw InputError("--trial cannot go with --set");
  Targets targets = arguments.encoding.targets_for("");
  arguments.trial.prepare(arguments.search);
  arguments.measured.load(arguments.request, targets, arguments.search);
  const Record record = run_matmul(*targets.of(arguments.request), arguments.request, arguments.search);
  const int status = print_matmul(arguments, targets, record);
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

}  // namespace

Command matmul_command() {
  const auto arguments = std::make_shared<MatmulArguments>();
  Command command;
  add_request_options(command, arguments->request);
  add_search_options(command, arguments->search);
  arguments->measured.add_to(command);
  arguments->trial.add_to(command, arguments->search);
  add_set_option(command, arguments->edits);
  add_verify_option(command, arguments->verify);
  arguments->encoding.add_to(command);
  add_output_options(command, arguments->output, record_formats());
  command.examples = {
      {"tilingcalc matmul --m 1024 --n 1024 --k 1024 --soc ascend910b", "A table, for float16 inputs"},
      {"tilingcalc matmul --m 16 --n 4096 --k 11008 --dtype int8 --dtype-c fp16 --dequant tensor --format-b nz --json",
       "A quantised layer with NZ weights, as JSON"},
      {"tilingcalc matmul --m 512 --n 1024 --k 512 --cores 8 --base-m 128 --base-n 256 -o bin --out tiling.bin",
       "The 200 bytes for a kernel with a fixed base block"},
  };
  command.run = [arguments] { return run_matmul_command(*arguments); };
  return command;
}

}  // namespace tilingcalc
