#include "tilingcalc/commands/sweep_run.hpp"

#include <algorithm>
#include <queue>

#include "tilingcalc/commands/families.hpp"
#include "tilingcalc/commands/model_output.hpp"
#include "tilingcalc/commands/output_file.hpp"
#include "tilingcalc/commands/progress_bar.hpp"
#include "tilingcalc/commands/sweep_stream.hpp"
#include "tilingcalc/commands/unused_flags.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/file.hpp"
#include "tilingcalc/report/markdown.hpp"
#include "tilingcalc/report/sweep/plot.hpp"
#include "tilingcalc/report/sweep/row_words.hpp"

namespace tilingcalc {
namespace {

// Gives every flag at its first value.
Request first_values(std::span<const SweepAxis> axes) {
  Request flags;
  for (const SweepAxis& axis : axes) set_value(flags, axis.key, axis.runs.front(), 0);
  return flags;
}

// Gives the keys whose flags have several values.
std::vector<Key> swept_keys(std::span<const SweepAxis> axes) {
  std::vector<Key> keys;
  for (const SweepAxis& axis : axes) {
    // Results hold no paths, so the chip stands for its file.
    if (axis.size() > 1) keys.push_back(info_of(axis.key).kind == KeyKind::path ? Key::soc : axis.key);
  }
  return keys;
}

std::string fixed_text(const Request& flags) {
  const std::string text = settings_text(flags);
  return text.empty() ? "" : "Given by flags: " + text + ".";
}

// A Markdown file is read without the messages on stderr, so it repeats them.
std::string markdown_summary(const SweepSummary& summary) {
  std::string text = "\n";
  for (const auto& lines : {std::vector{summary.counts()}, summary.coverage(), summary.totals(), summary.caveats()}) {
    for (const std::string& line : lines) text.append("- ").append(markdown_text(line)) += '\n';
  }
  return text;
}

class Sweep {
 public:
  Sweep(SweepPlan plan, Targets& targets)
      : plan_(std::move(plan)),
        targets_(targets),
        combinations_(arrange_axes(plan_.axes)),
        watch_(first_values(plan_.axes), targets),
        output_(plan_.output),
        summary_(source_name(plan_.path), swept_keys(plan_.axes)),
        stream_(stream_setup()) {
    if (plan_.output.format == "html") curves_.emplace(plan_.axes, !plan_.path.empty());
  }

  Status run() {
    if (plan_.path.empty()) {
      add({});
    } else {
      read_file_rows();
    }
    stream_.finish();
    if (curves_) {
      curves_->finish();
      write(sweep_page(*curves_, summary_, fixed_text(fixed_flags(plan_.axes))));
    }
    if (model_) write(model_->finish(summary_.caveats()));
    if (plan_.output.format == "markdown" && !model_) write(markdown_summary(summary_));
    output_.commit();
    summarise();
    return summary_.worst();
  }

 private:
  SweepStream::Setup stream_setup() {
    SweepStream::Setup setup{plan_.run, plan_.jobs, plan_.rows_are_slow};
    if (plan_.output.format != "html") {
      setup.layout = {plan_.output.format, plan_.fields,         swept_keys(plan_.axes),
                      !plan_.path.empty(), plan_.output.style(), plan_.search.top > 1};
    }
    setup.write = [this](std::string_view text) { write(text); };
    setup.count = [this](const Record& record) { count(record); };
    setup.remark = [this](const std::string& message) { remark(message); };
    return setup;
  }

  void read_file_rows() {
    input_.emplace(plan_.path, plan_.encoding.name(), [this] { pass_on([this] { stream_.flush(); }); });
    output_.refuse_input();
    Reading reading{.source = source_name(plan_.path),
                    .flags = fixed_flags(plan_.axes),
                    .targets = &targets_,
                    .wanted = plan_.wanted,
                    .user_operator = plan_.user_operator,
                    .format = plan_.input_format,
                    .axes = plan_.axes,
                    .model = plan_.model};
    reading.note_model = [this](const std::string& left_out) { begin_model(left_out); };
    reading.flags_name_chip = std::ranges::any_of(
        plan_.axes, [](const SweepAxis& axis) { return axis.key == Key::soc || axis.key == Key::platform; });
    reading.skip_timed = [this](const std::string& kind, double time_us) { summary_.add_skipped(kind, time_us); };
    reading.take = [this](Case row) { pass_on([&] { add(std::move(row)); }); };
    reading.remark = [this](const std::string& message) {
      // A warning of a slip is of most use before a long run. On a terminal, the rows then push it out of sight.
      const bool is_warning = message.starts_with("warning");
      if (is_warning) remark(message);
      if (!is_warning || shares_terminal_) closing_remarks_.push_back(message);
    };
    try {
      read_cases(*input_, reading);
    } catch (const InputError&) {
      // The rows above the fault are good, and JSON should still be closed. A file of --out is never committed.
      if (!stream_failed_) stream_.finish();
      throw;
    }
  }

  void begin_model(const std::string& left_out) {
    if (!left_out_.empty() || added_ != 0)
      throw InputError(source_name(plan_.path), "a model must be alone in its file");
    left_out_ = left_out;
    if (!ModelOutput::serves(plan_)) return;
    curves_.reset();
    stream_.setup().layout.reset();
    if (!model_.emplace(plan_, swept_keys(plan_.axes), left_out).has_tables()) return;
    stream_.setup().run = [this](const Case& row) {
      Record record = plan_.run(row);
      add_prospects(record, *targets_.of(row.record.request));
      return record;
    };
  }

  template <typename Step>
  void pass_on(const Step& step) {
    stream_failed_ = true;
    step();
    stream_failed_ = false;
  }

  void add(Case row) {
    row_starts_.push(added_);
    if (!row.is_layer && !left_out_.empty())
      throw InputError(source_name(plan_.path), "a model must be alone in its file");
    if (row.is_layer) watch_.note_row({});
    if (!row.error.empty() || row.is_layer) {
      ++added_;
      return stream_.add(std::move(row));
    }
    for (const SweepAxis& axis : plan_.axes) {
      if (gives(row.record.request, axis.key)) summary_.note_own_value(axis.key);
    }
    watch_.note_row(plan_.settled_keys ? plan_.settled_keys(row).fill_from(row.record.request) : row.record.request);
    for_each_combination(row.record.request, plan_.axes, [&](Request request) {
      if (plan_.search.is_for_trial) expect_exact_part(request);
      ++added_;
      Case combined = row;
      combined.record.request = std::move(request);
      stream_.add(std::move(combined));
    });
  }

  void write(std::string_view text) {
    if (shares_terminal_) progress_.erase();
    output_.write(text);
  }

  void count(const Record& record) {
    if (!row_starts_.empty() && row_starts_.front() == summary_.requests()) {
      row_starts_.pop();
      summary_.begin_row();
    }
    summary_.add(record);
    watch_.note_result(record);
    plan_.observe(record);
    if (curves_) curves_->add(record);
    if (model_) write(model_->add(record));
    const auto done = static_cast<double>(summary_.requests());
    progress_.show(summary_.requests(), input_ ? input_->share_read() * done / added_ : done / combinations_);
  }

  void remark(const std::string& message) {
    progress_.erase();
    print_diagnostic(message);
  }

  void summarise() {
    progress_.erase();
    watch_.warn();
    warn_of_hidden_runners_up(plan_.search, plan_.output.format);
    if (plan_.search.top > 1 && !plan_.search.is_for_trial && curves_)
      warn_unused("--top", "the plot shows only the best tiling");
    plan_.encoding.warn_if_unused(plan_.path, targets_);
    if (plan_.path.empty() && plan_.input_format != InputFormat::any) warn_unused("--input-format", "there is no FILE");
    if (plan_.model.is_given() && left_out_.empty()) warn_of_no_model();
    const bool failures_were_seen =
        plan_.output.format == "table" &&
        (shares_terminal_ || (plan_.output.is_stdout() && summary_.worst() != Status::invalid));
    const std::vector<std::string> none;
    for (const auto& lines : {failures_were_seen ? none : summary_.failures(), closing_remarks_, summary_.notes(),
                              plan_.output.format == "table" ? summary_.caveats() : none, summary_.coverage(),
                              summary_.gains(), model_ ? none : summary_.totals()}) {
      for (const std::string& line : lines) remark(line);
    }
    if (!model_ && !left_out_.empty()) remark(left_out_);
    remark(summary_.counts());
  }

  SweepPlan plan_;
  Targets& targets_;
  uint64_t combinations_, added_ = 0;
  // For each row that is still on its way, how many requests came before it.
  std::queue<uint64_t> row_starts_;
  bool shares_terminal_ = plan_.output.is_terminal();
  FlagWatch watch_;
  bool stream_failed_ = false;
  std::vector<std::string> closing_remarks_;

  std::optional<InputFile> input_;
  OutputFile output_;
  ProgressBar progress_;
  SweepSummary summary_;
  std::optional<Curves> curves_;
  // It is empty unless the file is a model's.
  std::string left_out_;
  std::optional<ModelOutput> model_;
  SweepStream stream_;
};

}  // namespace

Status run_sweep(SweepPlan plan, Targets& targets) { return Sweep(std::move(plan), targets).run(); }

}  // namespace tilingcalc
