#include "tilingcalc/commands/tiling_source.hpp"

#include <utility>

#include "tilingcalc/commands/output.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/file.hpp"
#include "tilingcalc/input/input_file.hpp"
#include "tilingcalc/input/read_cases.hpp"
#include "tilingcalc/matmul/replay/verify.hpp"
#include "tilingcalc/op/matmul.hpp"
#include "tilingcalc/op/matmul_description.hpp"
#include "tilingcalc/platform/target.hpp"
#include "tilingcalc/report/check_report.hpp"

namespace tilingcalc {
namespace {

Checked check_entry(Case entry, const CheckOptions& options) {
  Record& record = entry.record;
  if (record.op.empty()) record.op = kMatmulType;
  if (!record.tiling && record.status != Status::invalid) {
    entry.notes.emplace_back("there is no tiling here to check");
    if (!entry.has_status() && !record.estimate) record.status = Status::failed;
  }
  // They are worked out afresh, and the file may hold only a part of each.
  record.estimate.reset();
  record.buffer_use.reset();
  record.extras = with_place(record.extras, entry.line, entry.offset);
  Checked checked = check_record(std::move(record), options, entry.implied);
  checked.record.notes.insert(checked.record.notes.begin(), entry.notes.begin(), entry.notes.end());
  return checked;
}

}  // namespace

Checked check_record(Record record, const CheckOptions& options, const Request& implied) {
  const bool is_built_in = record.op == kMatmulType && record.tiling_key && !record.kernel.empty();
  Checked checked = check_tiling(std::move(record), options, implied);
  if (!is_built_in || options.edits.empty() || !checked.problem) return checked;
  Record& result = checked.record;
  if (checked.complete && result.known == kAllFields) {
    set_launch(result, *checked.problem, *checked.complete);
  } else {
    result.tiling_key.reset();
    result.kernel.clear();
    result.workspace_sizes.reset();
    result.workspace_parts.reset();
  }
  return checked;
}

void for_each_checked(const TilingSource& source, Targets& targets, const std::function<void(Checked)>& take) {
  const std::string name = source_name(source.path);
  // A mistake in the flags is not each row's.
  targets.of(source.options.flags);
  InputFile file(source.path, source.encoding.name());
  CheckOptions options = source.options;
  options.targets = &targets;
  FlagWatch watch(options.flags, targets, source.offset);

  // Held back until it is known not to be alone.
  std::optional<Checked> first;
  int64_t count = 0, first_line = 0;
  bool any_verdict = false;
  std::vector<std::string> remarks;
  Reading reading{.source = name, .sought = Sought::tilings, .offset = source.offset};
  reading.remark = [&](const std::string& remark) { remarks.push_back(remark); };
  reading.take = [&](Case entry) {
    const int64_t line = entry.line;
    watch.note_entry(entry);
    Checked checked = check_entry(std::move(entry), options);
    watch.note_result(checked.record);
    any_verdict = any_verdict || checked.record.tiling || checked.record.status != Status::ok;
    if (++count == 1) {
      first = std::move(checked);
      first_line = line;
      return;
    }
    if (first) take(*std::exchange(first, std::nullopt));
    take(std::move(checked));
  };
  read_cases(file, reading);
  if (!any_verdict)
    throw InputError(name, "it holds no TCubeTiling to check (an operator's record with several needs --offset)");
  if (first && first->record.status == Status::invalid && !first->record.findings.empty()) {
    throw InputError(place_in(name, first_line), first->record.findings.front().message);
  }
  if (first) take(std::move(*first));
  for (const std::string& remark : remarks) print_diagnostic(remark);
  watch.warn();
}

void verify(Checked& checked) {
  if (!checked.problem) return;
  if (checked.complete) return add_replay(checked.record, *checked.problem, *checked.complete);
  checked.record.notes.emplace_back("not replayed: a field is out of range");
}

}  // namespace tilingcalc
