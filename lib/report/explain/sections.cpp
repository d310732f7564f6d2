#include "tilingcalc/report/explain/sections.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/matmul/problem/storage.hpp"
#include "tilingcalc/report/explain/code.hpp"
#include "tilingcalc/report/wording.hpp"

namespace tilingcalc {
namespace {

// A smaller gain is lost in the estimate's error.
constexpr double kLeastGain = 0.01;

constexpr EnumArray<Pipe, const char*, kPipes.size()> kPipeJobs{
    {"copying into L1", "loading L0 from L1", "multiplying", "writing C", "issuing instructions", "dequantising"}};

std::string count_text(double count) {
  return count < 1e15 ? fmt::format("{:.0f}", count) : fmt::format("{:.3g}", count);
}
std::string times_text(double times) {
  return times == 1 ? "once" : (times < 100 ? fmt::format("{:.3g}", times) : count_text(times)) + " times";
}
std::string sizes_text(const PerAxis<int64_t>& size) {
  return fmt::format("{}x{}x{}", size[Axis::m], size[Axis::n], size[Axis::k]);
}

bool helps(const Advice& advice) { return advice.gain >= kLeastGain; }

Section buffer_section(const Explanation& explanation) {
  Section section{explanation.subject ? "Buffers" : "Buffers, with the smallest blocks allowed"};
  for (const BufferContents& contents : explanation.buffers) {
    LabelledBar bar{.label = std::string(title_of(contents.buffer)),
                    .amount = fmt::format("{} of {} bytes", contents.used, contents.capacity),
                    .stands_out = contents.used > contents.capacity};
    std::vector<std::string> items;
    for (const BufferItem& item : contents.items) {
      bar.parts.push_back({item.name, 1.0 * item.bytes / std::max<int64_t>(contents.capacity, 1)});
      items.push_back(contents.items.size() == 1 ? item.name : fmt::format("{} {}", item.name, item.bytes));
    }
    bar.remark = (bar.stands_out ? "too much: " : "") + join(items, " + ");
    section.bars.push_back(std::move(bar));
  }
  return section;
}

Section time_section(const Estimate& estimate, const Roofline& roofline) {
  Section section{fmt::format("Time: an estimated {}", format_time(estimate.time_us))};
  const auto add = [&](std::string_view label, double time_us, const std::string& job, bool is_bound) {
    section.bars.push_back({std::string(label),
                            {{job, time_us / estimate.time_us}},
                            format_time(time_us),
                            is_bound ? job + ": the bound" : job,
                            is_bound});
  };
  for (const Pipe pipe : kPipes) {
    if (pipe != Pipe::vector || estimate.pipe_us[pipe] > 0)
      add(name_of(pipe), estimate.pipe_us[pipe], kPipeJobs[pipe], pipe == estimate.bound);
  }
  add("start-up", estimate.startup_us, "before the pipes run", false);
  if (estimate.reduction_us > 0) add("reduction", estimate.reduction_us, "zeroing or summing the parts of K", false);
  section.sentences = {
      "The pipes are those of the busiest core, and run at the same time.",
      fmt::format("Roofline: {} for the whole chip's cubes at their peak, {} to move each matrix once.",
                  format_time(roofline.cube_us), format_time(roofline.memory_us))};
  return section;
}

Section work_section(const Problem& problem, const Work& work) {
  Section section{"Work"};
  std::vector<std::string>& lines = section.sentences;
  lines.push_back(fmt::format("{} blocks (M x N x K){} keep {} of {} cores busy; {} idle.", sizes_text(work.blocks),
                              problem.batch > 1 ? fmt::format(" of {} matrices", problem.batch) : "", work.busy_cores,
                              problem.cores, work.idle_cores));
  lines.push_back(
      fmt::format("Balance {}: an even share of the work over the busiest core's.", percent_text(work.balance)));
  lines.push_back(
      fmt::format("Padding {}: the cube's work on filling tails to whole fractals.", percent_text(work.padding)));
  for (const Side side : kSides) {
    if (is_rewritten_as_nz(problem, side)) {
      lines.push_back(fmt::format("{}'s rows are misaligned, so start-up includes rewriting it as NZ.", name_of(side)));
    }
    const int64_t alignment = work.row_alignment[side];
    const std::string rows = alignment < kFastAlignment ? fmt::format(", in rows aligned to {} bytes", alignment) : "";
    lines.push_back(work.loads[side] == 0
                        ? fmt::format("{} is in L1 already.", name_of(side))
                        : fmt::format("{} is loaded {}, {} in all{}.", name_of(side), times_text(work.loads[side]),
                                      format_bytes(work.loaded_bytes[side]), rows));
  }
  return section;
}

std::string storage_text(std::string_view name, Format format, const Storage& storage) {
  if (format != Format::nz) return fmt::format("{} {}", name, storage.width);
  return fmt::format("{} {} (NZ: {} from one strip of columns to the next)", name, storage.width,
                     storage.rows * storage.width);
}

Section core_section(const Problem& problem, const std::vector<CoreRow>& rows) {
  const bool loops = rows.front().items > 1;
  Section section{"Cores"};
  const std::array shown{true, loops,          problem.batch > 1 || problem.is_grouped(), true, true, true, true, true,
                         true, problem.bias.on};
  const auto add_row = [&](const std::array<std::string, shown.size()>& cells) {
    auto& row = section.table.emplace_back();
    for (size_t i = 0; i < cells.size(); ++i) {
      if (shown[i]) row.push_back(cells[i]);
    }
  };
  add_row({"core", "blocks", problem.is_grouped() ? "group" : "matrix", "block m,n,k", "size", "last base", "A offset",
           "B offset", "C offset", "bias offset"});
  for (const CoreRow& row : rows) {
    const PerAxis<int64_t>& index = row.first.index;
    add_row({std::to_string(row.core), count_text(row.items), std::to_string(row.first.matrix),
             fmt::format("{},{},{}", index[Axis::m], index[Axis::n], index[Axis::k]), sizes_text(row.first.size),
             sizes_text(row.base_tail), std::to_string(row.input_offset[Side::a]),
             std::to_string(row.input_offset[Side::b]), std::to_string(row.c_offset),
             std::to_string(row.bias_offset.value_or(0))});
  }
  section.alignment.assign(shown.size(), 'r');

  std::vector<std::string> pitches = texts_of(kSides, [&](Side side) {
    return storage_text(name_of(side), problem.input[side].format, storage_of(problem.input[side]));
  });
  pitches.push_back(storage_text("C", problem.c.format, storage_of_c(problem)));
  section.sentences = {
      "Offsets are in elements. The row pitch is the whole matrix's, not the block's: " + join(pitches) + "."};
  if (loops) section.sentences.emplace_back("Each row shows the core's first block.");
  if (problem.is_batched() && problem.batch_layout != BatchLayout::normal) {
    section.sentences.emplace_back("In this batch layout, offsets and pitches are those of one matrix on its own.");
  }
  return section;
}

Section group_section(const Explanation& explanation) {
  const Problem& problem = *explanation.problem;
  Section section{.title = problem.knows_group_rows ? "Groups" : "Groups, in a typical random routing",
                  .table = {{"group", "first row", "rows", "blocks", "first core", "padding"}},
                  .alignment = "rrrrrr"};
  for (const GroupRow& group : explanation.groups) {
    const bool is_empty = group.rows == 0;
    section.table.push_back({std::to_string(section.table.size() - 1), std::to_string(group.first_row),
                             std::to_string(group.rows), std::to_string(group.blocks),
                             is_empty ? "-" : std::to_string(group.first_core),
                             is_empty ? "-" : percent_text(group.padding)});
  }
  section.sentences = {fmt::format("Imbalance: the largest group has {:.2f} times the mean rows, and the busiest core "
                                   "{:.2f} times an even share of the work.",
                                   explanation.group_imbalance(), 1 / explanation.subject->work.balance),
                       fmt::format("{} of the {} groups are empty, and their weights are never read.",
                                   std::ranges::count(problem.group_rows, 0), problem.group_rows.size())};
  return section;
}

Section rival_section(const Assessed& subject, const std::vector<Rival>& rivals) {
  Section section{
      .title = "Other tilings",
      .table = {{"tiling", "estimate", "change", "cores", "per core", "base block", "balance", "padding", "moved"}},
      .alignment = "lrrrrrrrr"};
  const auto add_row = [&](const std::string& name, const Assessed& assessed) {
    const Tiling& t = assessed.tiling;
    const double change = assessed.estimate.time_us / subject.estimate.time_us - 1;
    section.table.push_back({name, format_time(assessed.estimate.time_us),
                             &assessed == &subject ? "" : fmt::format("{:+.1f}%", 100 * change),
                             std::to_string(t.usedCoreNum), block_text(t, kSingleFields), block_text(t, kBaseFields),
                             percent_text(assessed.work.balance), percent_text(assessed.work.padding),
                             format_bytes(assessed.estimate.bytes_moved)});
  };
  add_row("this", subject);
  const Rival* const ours = rivals.front().kind == RivalKind::ours ? &rivals.front() : nullptr;
  int runners_up = 0;
  for (const Rival& rival : rivals) {
    const bool is_runner_up = rival.kind == RivalKind::runner_up,
               against_ours = (is_runner_up || rival.kind == RivalKind::wide) && ours != nullptr;
    const std::string name = is_runner_up                    ? fmt::format("runner-up {}", ++runners_up)
                             : rival.kind == RivalKind::ours ? "ours"
                             : rival.kind == RivalKind::wide ? "--wide"
                                                             : "ours without pins";
    add_row(rival.is_conventional ? name : name + ", unconventional", rival.assessed);
    const std::string windows =
        window_differences(rival.assessed.tiling, against_ours ? ours->assessed.tiling : subject.tiling);
    const std::string own = windows.empty() ? name : fmt::format("{} ({})", name, windows);
    const std::string other = against_ours ? "ours" : "this";
    section.sentences.push_back(rival.reason == kTieReason
                                    ? fmt::format("{} ties with {}.", own, other)
                                    : fmt::format("{} loses to {}: {}.", rival.is_faster ? other : own,
                                                  rival.is_faster ? own : other, rival.reason));
  }
  return section;
}

Section way_out_section(const std::vector<Advice>& ways) {
  Section section{.title = "What would give it a tiling", .table = {{"estimate", "flags"}}, .alignment = "r"};
  for (const Advice& way : ways) section.table.push_back({format_time(way.time_us), changes_text(way.changes)});
  return section;
}

Section advice_section(const Explanation& explanation) {
  if (!explanation.advice.front().gain) return way_out_section(explanation.advice);
  Section section{.title = "What would help", .table = {{"change", "estimate", "saves", "flags"}}, .alignment = "lrr"};
  std::vector<std::string> useless;
  for (const Advice& advice : explanation.advice) {
    if (!helps(advice)) {
      useless.push_back(advice.what);
      continue;
    }
    section.table.push_back(
        {advice.what, format_time(advice.time_us), percent_text(*advice.gain), changes_text(advice.changes)});
  }
  if (section.table.size() == 1) section.table.clear();
  if (!section.table.empty()) {
    section.sentences.emplace_back(
        "Each is tiled again on its own, and held against our tiling of the request as it is.");
  }
  if (!useless.empty())
    section.sentences.push_back(
        fmt::format("These would save under {}: {}.", percent_text(kLeastGain), join(useless, "; ")));
  return section;
}

}  // namespace

double LabelledBar::fraction() const {
  double total = 0;
  for (const BarPart& part : parts) total += part.fraction;
  return total;
}

std::vector<std::string> summary_of(const Explanation& explanation) {
  std::vector<std::string> lines;
  if (explanation.subject) {
    const Estimate& estimate = explanation.subject->estimate;
    const Roofline& roofline = explanation.roofline;
    lines.push_back(fmt::format("The busiest pipe is {} ({}), at {} of the time; start-up takes {}.",
                                name_of(estimate.bound), kPipeJobs[estimate.bound],
                                percent_text(estimate.pipe_us[estimate.bound] / estimate.time_us),
                                percent_text(estimate.startup_us / estimate.time_us)));
    lines.push_back(fmt::format(
        "The estimate is {:.2f} times the roofline, which {} sets at {}.", estimate.time_us / explanation.roofline_us(),
        roofline.cube_us < roofline.memory_us ? "memory" : "the cubes' peak", format_time(explanation.roofline_us())));
  }
  bool ours_is_better = false;
  for (const Rival& rival : explanation.rivals) {
    const double gain = 1 - rival.assessed.estimate.time_us / explanation.subject->estimate.time_us;
    if (rival.kind == RivalKind::runner_up || gain < kLeastGain) continue;
    if (rival.kind == RivalKind::wide) {
      lines.push_back(fmt::format("--wide promises to save {}, but no timing backs it: try it on a device first.",
                                  percent_text(gain)));
      continue;
    }
    const std::string windows = window_differences(rival.assessed.tiling, explanation.subject->tiling);
    lines.push_back(fmt::format("Our own tiling{}{} would save an estimated {}. In this one, {}.",
                                rival.kind == RivalKind::ours ? "" : " without the pins",
                                windows.empty() ? "" : " (" + windows + ")", percent_text(gain), rival.reason));
    ours_is_better = true;
  }
  if (const auto best = explanation.advice.begin(); best != explanation.advice.end() && helps(*best)) {
    lines.push_back(fmt::format("What would help most{}: {}, to save an estimated {}.",
                                ours_is_better ? " after that" : "", best->what, percent_text(*best->gain)));
  }
  if (!explanation.assumed.empty()) {
    const auto assumed = texts_of(explanation.assumed, [](const Change& one) { return one.name + "=" + one.value; });
    lines.push_back("Assumed: " + join(assumed) + ".");
  }
  return lines;
}

std::vector<Section> sections_of(const Explanation& explanation) {
  if (!explanation.problem) return {};
  const Problem& problem = *explanation.problem;
  const std::optional<Assessed>& subject = explanation.subject;
  std::vector<Section> sections;
  if (!explanation.buffers.empty()) sections.push_back(buffer_section(explanation));
  if (subject) {
    sections.push_back(time_section(subject->estimate, explanation.roofline));
    sections.push_back(work_section(problem, subject->work));
  }
  if (!explanation.rivals.empty()) sections.push_back(rival_section(*subject, explanation.rivals));
  if (!explanation.advice.empty()) sections.push_back(advice_section(explanation));
  if (!explanation.groups.empty()) sections.push_back(group_section(explanation));
  if (!explanation.cores.empty()) sections.push_back(core_section(problem, explanation.cores));
  sections.push_back({.title = "Host calls", .code = host_calls(problem)});
  sections.push_back({.title = "Kernel types", .code = kernel_types(problem, subject ? &subject->tiling : nullptr)});
  return sections;
}

}  // namespace tilingcalc
