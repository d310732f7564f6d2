#include "tilingcalc/commands/tiling_source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tilingcalc/commands/families.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/file.hpp"
#include "tilingcalc/matmul/problem/field_ranges.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"
#include "tilingcalc/matmul/review/given.hpp"
#include "tilingcalc/op/matmul_description.hpp"
#include "tilingcalc/op/submit_matmul.hpp"
#include "tilingcalc/platform/catalogue.hpp"
#include "tilingcalc/report/check_report.hpp"
#include "tilingcalc/report/wording.hpp"

namespace tilingcalc {
namespace {

bool is_built_in(const Record& record) {
  return record.op == kMatmulType && record.tiling_key && !record.kernel.empty();
}

void forget_launch(Record& record) {
  record.tiling_key.reset();
  record.block_dim.reset();
  record.kernel.clear();
  record.workspace_sizes.reset();
  record.workspace_parts.reset();
}

// The built-in operator's key, block dim and workspace follow from its tiling and its request.
void launch_afresh(Submission& submission) {
  if (submission.subjects.empty()) return;
  const Subject& subject = submission.subjects.front();
  if (subject.known != kAllFields || !in_range(subject.tiling, kAllFields)) return forget_launch(submission.record);
  set_launch(submission.record, as_run(subject.problem, subject.tiling), subject.tiling);
}

void make_edits(Submission& submission, const std::vector<Edit>& edits) {
  if (submission.subjects.empty()) return warn_unused("--set", "there is no tiling to edit");
  Subject& subject = submission.subjects.front();
  subject.tiling = edited(subject.problem, subject.tiling, kAllFields, edits);
  submission.record.tiling = subject.tiling;
  submission.record.measured.reset();
  submission.record.runners_up.clear();
  launch_afresh(submission);
}

bool names_chip_of(const Request& flags, const std::string& soc, Targets& targets) {
  if (flags.has(Key::platform)) return !targets.of(Request(flags).parse(Key::soc, soc))->ignores_platform;
  return !flags.has(Key::soc) || covers_chip(flags.text(Key::soc), soc);
}

// Flags cannot make cube mode of a matmul with an operand in UB.
void refuse_cube_mode(Request request, Targets& targets) {
  if (!find_profile(request.text(Key::soc))) request.unset(Key::soc);
  if (mode_of(request, *targets.of(request)->chip) == Mode::mix) throw InputError("--mode cube", kUbMeansMix);
}

// Gives the cube cores that a chip must have to run the tiling.
int64_t cubes_needed(const Submission& submission) {
  const Subject& subject = submission.subjects.front();
  const int64_t used = subject.known.contains(Field::usedCoreNum) ? subject.tiling.usedCoreNum : 0;
  return std::max<int64_t>(submission.record.block_dim.value_or(0),
                           block_dim_for(*submission.chip, subject.problem.mode, std::max<int64_t>(used, 1)));
}

Submission submit_entry(Case entry, const Arguments& arguments, Targets& targets) {
  Record& record = entry.record;
  if (record.op.empty()) record.op = kMatmulType;
  record.extras = with_place(record.extras, entry.line, entry.offset);
  const GivenOptions options{arguments.flags, entry.implied, arguments.edits, &targets};
  const bool follows_tiling = is_built_in(record);
  if (const std::string returned = record.extras[extra::kCannReturn].as_text(); !returned.empty() && returned != "0")
    entry.notes.push_back("CANN refused this request: its GetTiling returned " + returned);
  std::vector<std::string> replaced;
  if (record.tiling) {
    try {
      if (const std::string unstated = unstated_essentials(record, options); !unstated.empty())
        throw InputError(unstated);
      replaced = obey_flags(arguments.flags, entry, targets);
      entry.notes.insert(entry.notes.end(), replaced.begin(), replaced.end());
    } catch (const InputError& error) {
      entry.refuse(error.what());
    }
  } else if (record.status != Status::invalid) {
    entry.notes.emplace_back(record.extras.has(extra::kTilings)
                                 ? "the record has no types for its tilings, so their verdict is the one that `run` "
                                   "gave; --offset and --dtype check them afresh"
                                 : "there is no tiling here to check");
    if (!entry.has_status() && !record.estimate) record.status = Status::failed;
  }
  if (!arguments.edits.empty()) record.extras = disowned(record.extras, extra::kMeasured);
  // The review works these out afresh, and the file may hold only a part of them.
  record.estimate.reset();
  record.buffer_use.reset();

  const Request asked = Request(record.request).fill_from(arguments.flags);
  Submission submission = submit_given(std::move(record), options);
  if (follows_tiling && !(replaced.empty() && arguments.edits.empty())) launch_afresh(submission);
  if (!submission.subjects.empty() && !asked.has(Key::compiled_json))
    expect_exact_part(asked, cubes_needed(submission));
  submission.record.notes.insert(submission.record.notes.begin(), entry.notes.begin(), entry.notes.end());
  return submission;
}

}  // namespace

std::vector<std::string> obey_flags(Request flags, Case& entry, Targets& targets) {
  Record& record = entry.record;
  Request& own = record.request.fill_from({});
  std::vector<std::string> notes;
  if (own.has(Key::soc) && !names_chip_of(flags, own.text(Key::soc), targets)) {
    notes.push_back(fmt::format("the input is for {}, but is checked for the chip that the flags name", record.soc));
    own.unset(Key::soc);
    record.soc.clear();
    record.resolved.reset();
  }
  if (const Request folded = with_batch_folded(flags); folded.get(Key::m) == own.get(Key::m)) flags = folded;
  flags.fill_from({});
  for (const Key key : kKeys) {
    const KeyGroup group = info_of(key).group;
    if (group == KeyGroup::chip || !own.has(key) || !flags.has(key) || own.text(key) == flags.text(key)) continue;
    const std::string clash = fmt::format("the input gives {} {}", name_of(key), own.text(key));
    if (group == KeyGroup::shape || group == KeyGroup::operands)
      throw InputError(
          fmt::format("{}, but the flags give {}; leave out the flag, or mend the input", clash, flags.text(key)));
    notes.push_back(fmt::format("{}, but {} {} is used", clash, flag_of(key), flags.text(key)));
    own.unset(key);
    // The recorded cores and buffers may have followed from the key that is replaced.
    if (key == Key::mode) record.resolved.reset();
  }
  if (flags.get(Key::mode, Mode::mix) == Mode::cube) refuse_cube_mode(Request(own).fill_from(flags), targets);
  if (notes.empty()) return notes;
  // A time is true only of the kernel and the chip that it was for.
  record.extras = disowned(record.extras, extra::kMeasured);
  record.measured.reset();
  record.estimate.reset();
  entry.timed.reset();
  if (is_built_in(record)) forget_launch(record);
  return notes;
}

void for_each_reviewed(Invocation& call, const std::function<void(Checked, bool is_alone)>& take) {
  const Arguments& arguments = call.arguments;
  const ReviewOptions options{.strict = arguments.strict, .compares = true, .replays = arguments.verify};
  const std::string name = source_name(arguments.path);
  InputFile file(arguments.path, arguments.encoding);

  // The first is held back until it is known not to be alone.
  std::optional<Checked> first;
  int64_t count = 0, first_line = 0;
  bool any_verdict = false;
  std::vector<std::string> remarks;
  Reading reading{.source = name, .sought = Sought::tilings, .offset = arguments.offset};
  reading.remark = [&](const std::string& remark) { remarks.push_back(remark); };
  reading.take = [&](Case entry) {
    if (++count == 1) first_line = entry.line;
    call.watch.note_dump(entry);
    Checked checked = review(submit_entry(std::move(entry), arguments, call.targets), options);
    if (checked.record.status != Status::invalid) call.watch.note_row({});
    call.note_result(checked.record);
    const Record& record = checked.record;
    any_verdict = any_verdict || record.tiling || record.extras.has(extra::kTilings) || record.status != Status::ok;
    if (count == 1) return void(first = std::move(checked));
    if (first) take(*std::exchange(first, std::nullopt), false);
    take(std::move(checked), false);
  };
  read_cases(file, reading);
  if (!any_verdict) throw InputError(name, "it holds no TCubeTiling to check");
  if (first && first->record.status == Status::invalid && !first->record.findings.empty()) {
    throw InputError(place_in(name, first_line), first->record.findings.front().message);
  }
  if (first) take(std::move(*first), true);
  for (const std::string& remark : remarks) print_diagnostic(remark);
}

Checked review_flags(Invocation& call, const ReviewOptions& options) {
  const Arguments& arguments = call.arguments;
  Submission submission = submit_matmul(*call.targets.of(arguments.flags), arguments.flags, call.search);
  if (!arguments.edits.empty()) make_edits(submission, arguments.edits);
  Checked checked = review(std::move(submission), options);
  call.watch.note_row({});
  call.note_result(checked.record);
  return checked;
}

}  // namespace tilingcalc
