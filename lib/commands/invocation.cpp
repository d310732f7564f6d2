#include "tilingcalc/commands/invocation.hpp"

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/file.hpp"

namespace tilingcalc {
namespace {

constexpr size_t kUsualCandidates = 8;

// Gives every flag at its first value.
Request first_values(const Arguments& arguments) {
  Request flags = arguments.flags;
  for (const SweepAxis& axis : arguments.axes) set_value(flags, axis.key, axis.runs.front(), 0);
  return flags;
}

}  // namespace

Invocation::Invocation(const Arguments& given)
    : arguments(given),
      targets(given.path.empty() ? given.encoding : ""),
      search(given.search),
      watch(first_values(given), targets, given.offset),
      trial(given.trial_folder) {
  // A wrong chip is the flags' fault, and must not be blamed on a line of the file.
  targets.of(first_values(arguments));
  search.is_for_trial = !arguments.trial_folder.empty();
  if (search.top == 0) search.top = search.is_for_trial ? kUsualCandidates : 1;
  search.lists_requests = arguments.output.format == "cann";
  if (!arguments.measured_files.empty()) search.timings = &(timings_ = read_timings(arguments, targets));
  if (arguments.answer_files.empty()) return;
  if (search.top > 1 || search.wide || search.exhaustive || search.is_for_trial || search.timings != nullptr) {
    throw InputError(
        "--answers takes CANN's choice, so it cannot go with --top, --wide, --exhaustive, --trial or --measured");
  }
  search.answers = &(answers_ = read_answers(arguments, targets));
}

Reading Invocation::reading_of_requests() {
  return {.source = source_name(arguments.path),
          .remark = print_diagnostic,
          .flags = arguments.flags,
          .flags_name_chip = arguments.has_flag(Key::soc) || arguments.has_flag(Key::platform),
          .targets = &targets,
          .format = arguments.input_format,
          .axes = arguments.axes,
          .model = arguments.model};
}

void Invocation::note_result(const Record& record) {
  watch.note_result(record);
  trial.add(record);
  has_used_timings = has_used_timings || record.measured;
}

void Invocation::warn_of_unused_flags() const {
  watch.warn();
  const std::string& format = arguments.output.format;
  const bool has_runners_up = search.top > 1 && !search.is_for_trial, is_edited = !arguments.edits.empty();
  if (has_runners_up && (is_edited || format == "bin" || format == "cpp" || format == "html"))
    warn_unused("--top",
                is_edited ? "--set edits the best tiling alone" : "-o " + format + " holds only the best tiling");
  if (search.wide && search.exhaustive) warn_unused("--wide", "--exhaustive tries every tiling");
  if (search.timings != nullptr && !has_used_timings && !is_edited) {
    warn_unused("--measured",
                "it holds no tiling for these requests, this chip and this --l2 that is usable and as fast as our own");
  }
  if (arguments.model.is_given() && !has_read_model)
    warn_unused("--tokens, --tp, --ep, --phase or --quant", "the input is no config.json");
  if (!arguments.path.empty()) return;
  if (arguments.input_format != InputFormat::any) warn_unused("--input-format", "there is no FILE");
  if (!arguments.encoding.empty() && !targets.has_read_files() && search.timings == nullptr &&
      search.answers == nullptr)
    warn_unused("--encoding", "no file was read");
}

}  // namespace tilingcalc
