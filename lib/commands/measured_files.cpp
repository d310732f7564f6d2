// --measured: tilings that were timed on a device, and that overrule our choice for their requests.

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/commands/invocation.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/file.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/timings/time_audit.hpp"
#include "tilingcalc/input/timings/timed_rows.hpp"
#include "tilingcalc/platform/catalogue.hpp"

namespace tilingcalc {
namespace {

// `chips` are those that the flags name. Without any, a row of the command's own file may name any built-in chip.
std::string unusable_because(const Case& row, const std::vector<std::string>& chips) {
  if (!row.record.tiling) return "it does not say which tiling was timed";
  if (row.record.piece_time_us) return "its tiling is for one piece of what was timed";
  const ProfilePtr known = find_profile(chip_name_of(row));
  const auto is_same = [&](const std::string& chip) {
    return same_name(chip, chip_name_of(row)) || (known && known->name == chip);
  };
  if (chip_name_of(row).empty() || std::ranges::any_of(chips, is_same) || (known && chips.empty())) return "";
  return "it was timed on another chip, " + in_quotes(chip_name_of(row));
}

std::string assumed_fields(const Checked& checked) {
  std::vector<std::string> names;
  for (const Change& change : checked.assumed) {
    if (find_field(change.name)) names.push_back(change.name + " " + change.value);
  }
  return join(names);
}

}  // namespace

std::vector<TimedTiling> read_timings(const Arguments& arguments, Targets& targets) {
  const Request& flags = arguments.flags;
  std::vector<std::string> chips;
  const auto add_chip = [&](const Request& chip) { chips.push_back(targets.of(chip)->chip->name); };
  for (const SweepAxis& axis : arguments.axes) {
    if (axis.key == Key::soc || axis.key == Key::platform) for_each_combination({}, {&axis, 1}, add_chip);
  }
  if (chips.empty() && (flags.has(Key::soc) || flags.has(Key::platform))) add_chip(flags);

  std::vector<TimedTiling> timings;
  std::vector<std::string> left_out, completed;
  for (const std::string& path : arguments.measured_files) {
    const Reading reading{.source = source_name(path), .remark = print_diagnostic, .flags = flags, .targets = &targets};
    InputFile file(path, arguments.encoding);
    TimeAudit audit;
    for (const Case& row : read_timed_rows(file, reading)) {
      if (chip_name_of(row).empty() && chips.size() > 1) {
        throw InputError(row.timed->place, "the row does not say on which of the chips it was timed; add a column soc");
      }
      std::string reason = unusable_because(row, chips);
      const Checked checked = reason.empty() ? check_timed(row, reading) : Checked();
      if (reason.empty()) reason = illegal_because(checked);
      if (!reason.empty()) {
        left_out.push_back(fmt::format("{}: left out: {}", row.timed->place, reason));
        continue;
      }
      audit.add(row, *checked.problem, checked.record.estimate.value().time_us);
      if (const std::string assumed = assumed_fields(checked); !assumed.empty()) {
        completed.push_back(
            fmt::format("{}: the row leaves out fields that were chosen; taken as {}", row.timed->place, assumed));
      }
      timings.push_back({kernel_identity(*checked.problem), checked.record.soc, *checked.complete, row.timed->time_us,
                         1, row.timed->place});
    }
    audit.finish();
  }
  warn_of_rows(left_out);
  warn_of_rows(completed);
  return merge_repeats(std::move(timings));
}

}  // namespace tilingcalc
