// `sweep`: rows from the flags and the file go through the stream, to the output and the summary.

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <queue>
#include <set>

#include "tilingcalc/commands/commands.hpp"
#include "tilingcalc/commands/families.hpp"
#include "tilingcalc/commands/invocation.hpp"
#include "tilingcalc/commands/output_file.hpp"
#include "tilingcalc/commands/progress_bar.hpp"
#include "tilingcalc/commands/sweep_stream.hpp"
#include "tilingcalc/core/columns.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/file.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/models/model_cases.hpp"
#include "tilingcalc/input/requests/calls.hpp"
#include "tilingcalc/matmul/model/roofline.hpp"
#include "tilingcalc/op/matmul.hpp"
#include "tilingcalc/report/sweep/curves.hpp"
#include "tilingcalc/report/sweep/model_report.hpp"
#include "tilingcalc/report/sweep/totals.hpp"
#include "tilingcalc/report/wording.hpp"

namespace tilingcalc {
namespace {

// Gives the keys whose flags have several values.
std::vector<Key> swept_keys(std::span<const SweepAxis> axes) {
  std::vector<Key> keys;
  for (const SweepAxis& axis : axes) {
    // Results hold no paths, so the chip stands for its file.
    if (axis.size() > 1) keys.push_back(info_of(axis.key).kind == KeyKind::path ? Key::soc : axis.key);
  }
  return keys;
}

void check_arguments(const Arguments& arguments) {
  const std::string& format = arguments.output.format;
  if (!arguments.fields.empty() && (format == "html" || format == "cpp" || format == "cann"))
    throw InputError("--fields does not apply to -o " + format);
  const OwnOperator& code = arguments.code;
  if (code.names_code() && !arguments.trial_folder.empty())
    throw InputError("--trial", "it is for the built-in Matmul, and cannot go with --source or --lib");
  if (!code.names_code() && !code.type.empty() && !is_known_matmul(code.type))
    throw InputError("--op", "the built-in operator is `matmul`; any other needs --source or --lib");
  const auto is_given = [&](Key key) { return arguments.has_flag(key); };
  // Without --input, an operator gets the inputs of the matmul that the flags describe.
  const bool is_matmul = !code.names_code() || (!code.has_inputs() && std::ranges::any_of(kShapeKeys, is_given));
  for (const Key key : kShapeKeys) {
    if (!arguments.path.empty() || is_given(key)) continue;
    if (is_matmul) throw InputError(flag_of(key) + " is missing: give --m, --n and --k, or a file of requests");
    if (code.names_size(key)) throw InputError(flag_of(key) + " is missing, and a tensor's shape names it");
  }
}

// A wrong chip is the flags' fault, and must not be blamed on every row.
void check_chips(std::span<const SweepAxis> axes, Targets& targets) {
  for (const SweepAxis& axis : axes) {
    if (axis.key != Key::soc && info_of(axis.key).kind != KeyKind::path) continue;
    std::multiset<std::string> names;
    for_each_combination({}, {&axis, 1}, [&](const Request& request) {
      const std::string& name = *names.insert(targets.of(request)->chip->name);
      if (axis.key == Key::soc || names.count(name) != 2) return;
      print_diagnostic(fmt::format(
          "warning: several values of {} are called {}, so their results look alike and share a curve{}",
          flag_of(axis.key), in_quotes(name), axis.key == Key::platform ? "; give each profile a `name`" : ""));
    });
  }
}

// Puts the estimate for a cold L2, and the least time that memory needs, beside a row's measured time.
void add_cold_figures(const Target& target, Record& record) {
  Value cold, floor;
  if (record.estimate) {
    const Request request = Request(record.request).set(Key::l2, L2State::cold);
    cold = rounded(run_matmul(target, request).estimate.value_or(*record.estimate).time_us);
    floor = rounded(memory_floor_us(to_problem(request, target.chip)));
  }
  record.extras.add(extra::kColdEstimate, cold);
  record.extras.add(extra::kMemoryFloor, floor);
}

class Sweep {
 public:
  Sweep(Invocation& call, uint64_t combinations) : call_(call), combinations_(combinations) {
    if (layout_.format == "html") curves_.emplace(arguments_.axes, layout_.from_file);
  }

  Status run() {
    if (layout_.from_file) {
      read_file_rows();
    } else {
      add({});
    }
    stream_.finish();
    write(closing_text());
    output_.commit();
    summarise();
    return summary_.worst();
  }

 private:
  // Any thread may call it.
  Record tile(const Case& row) const {
    const Request& request = row.record.request;
    const std::shared_ptr<const Target> target = call_.targets.of(request);
    Record record = run_code_ ? run_code_(row.call.get(), request) : run_matmul(*target, request, call_.search);
    if (!run_code_ && is_among(extra::kMeasured, row.record.extras.keys())) add_cold_figures(*target, record);
    if (model_ && model_->has_tables()) add_prospects(record, *target);
    return record;
  }

  SweepStream::Setup stream_setup() {
    SweepStream::Setup setup{.jobs = arguments_.jobs, .rows_are_slow = arguments_.code.names_code()};
    setup.run = [this](const Case& row) { return tile(row); };
    if (layout_.format != "html") setup.layout = layout_;
    setup.write = [this](std::string_view text) { write(text); };
    setup.count = [this](const Record& record) { count(record); };
    setup.remark = [this](const std::string& message) { remark(message); };
    return setup;
  }

  void read_file_rows() {
    input_.emplace(arguments_.path, arguments_.encoding, [this] { pass_on([this] { stream_.flush(); }); });
    output_.refuse_input();
    Reading reading = call_.reading_of_requests();
    reading.user_operator = arguments_.code.type;
    if (!arguments_.code.type.empty()) reading.wanted = Wanted::custom_matmuls_too;
    if (arguments_.code.names_code()) reading.wanted = Wanted::user_operator;
    reading.note_model = [this](const std::string& left_out) { begin_model(left_out); };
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
    if (call_.has_read_model || added_ != 0)
      throw InputError(source_name(arguments_.path), "a model must be alone in its file");
    call_.has_read_model = true;
    left_out_ = left_out;
    if (!ModelReport::serves(layout_)) return;
    curves_.reset();
    stream_.write_no_rows();
    model_.emplace(layout_, arguments_.model.tokens ? arguments_.model.tokens->size() : 1);
  }

  template <typename Step>
  void pass_on(const Step& step) {
    stream_failed_ = true;
    step();
    stream_failed_ = false;
  }

  void add(Case row) {
    row_starts_.push(added_);
    if (!row.is_layer && call_.has_read_model)
      throw InputError(source_name(arguments_.path), "a model must be alone in its file");
    if (row.is_layer) call_.watch.note_row({});
    if (!row.error.empty() || row.is_layer) {
      ++added_;
      return stream_.add(std::move(row));
    }
    for (const SweepAxis& axis : arguments_.axes) {
      if (gives(row.record.request, axis.key)) totals_.note_own_value(axis.key);
    }
    const OwnOperator& code = arguments_.code;
    call_.watch.note_row(code.names_code() ? code.settled_keys(row.call != nullptr).fill_from(row.record.request)
                                           : row.record.request);
    for_each_combination(row.record.request, arguments_.axes, [&](Request request) {
      if (call_.search.is_for_trial) expect_exact_part(request);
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
    const bool begins_row = !row_starts_.empty() && row_starts_.front() == summary_.requests();
    if (begins_row) row_starts_.pop();
    summary_.add(record, begins_row);
    call_.note_result(record);
    if (curves_) curves_->add(record);
    // A model's report has totals of its own.
    if (model_) {
      write(model_->add(record));
    } else {
      totals_.add(record, begins_row);
    }
    const auto done = static_cast<double>(summary_.requests());
    progress_.show(summary_.requests(), input_ ? input_->share_read() * done / added_ : done / combinations_);
  }

  void remark(const std::string& message) {
    progress_.erase();
    print_diagnostic(message);
  }

  std::vector<std::string> remarks() const {
    const std::string& format = layout_.format;
    std::vector<std::string> lines = summary_.remarks(format == "table" || format == "markdown" || format == "html");
    std::ranges::move(totals_.lines(), std::back_inserter(lines));
    return lines;
  }

  // A page or a Markdown file is read without the messages on stderr, so it repeats them.
  std::string closing_text() {
    std::vector<std::string> lines = remarks();
    if (curves_) {
      curves_->finish();
      return sweep_page(*curves_, summary_, settings_text(arguments_.flags), lines);
    }
    if (model_ && layout_.format == "html") {
      lines.insert(lines.begin(), "Times are estimates from a cost model. " + left_out_);
      return model_->page(source_name(arguments_.path), lines);
    }
    if (model_) return left_out_ + "\n";
    if (layout_.format != "markdown") return "";
    std::string text = "\n- " + markdown_text(summary_.counts()) + "\n";
    for (const std::string& line : lines) text += "- " + markdown_text(line) + "\n";
    return text;
  }

  void summarise() {
    progress_.erase();
    call_.warn_of_unused_flags();
    const bool failures_were_seen =
        layout_.format == "table" &&
        (shares_terminal_ || (arguments_.output.is_stdout() && summary_.worst() != Status::invalid));
    if (!failures_were_seen) std::ranges::for_each(summary_.failures(), print_diagnostic);
    std::ranges::for_each(closing_remarks_, print_diagnostic);
    std::ranges::for_each(remarks(), print_diagnostic);
    if (call_.has_read_model && !model_) print_diagnostic(left_out_);
    print_diagnostic(summary_.counts());
  }

  Invocation& call_;
  const Arguments& arguments_ = call_.arguments;
  const SweepLayout layout_{arguments_.output.format, arguments_.fields,         swept_keys(arguments_.axes),
                            !arguments_.path.empty(), arguments_.output.style(), call_.search.top > 1};
  const OwnOperator::Runner run_code_ = arguments_.code.runner(call_.targets, call_.search);
  uint64_t combinations_, added_ = 0;
  // For each row that is still on its way, how many requests came before it.
  std::queue<uint64_t> row_starts_;
  bool shares_terminal_ = arguments_.output.is_terminal();
  bool stream_failed_ = false;
  std::vector<std::string> closing_remarks_;

  std::optional<InputFile> input_;
  OutputFile output_{arguments_.output};
  ProgressBar progress_;
  SweepSummary summary_{source_name(arguments_.path)};
  Totals totals_{layout_.swept};
  std::optional<Curves> curves_;
  // It says what a model's totals lack.
  std::string left_out_;
  std::optional<ModelReport> model_;
  SweepStream stream_{stream_setup()};
};

}  // namespace

Status execute_sweep(Arguments& arguments) {
  arguments.path = config_or_file(arguments.code.take_sources_from(arguments.files));
  check_arguments(arguments);
  arguments.allow_refresh();
  const uint64_t combinations = arrange_axes(arguments.axes);
  Invocation call(arguments);
  check_chips(arguments.axes, call.targets);
  const Status status = Sweep(call, combinations).run();
  call.trial.write();
  return status;
}

}  // namespace tilingcalc
