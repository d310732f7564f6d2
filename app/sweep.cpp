#include "tilingcalc/commands/sweep.hpp"

#include <algorithm>
#include <memory>

#include "model_options.hpp"
#include "operator_options.hpp"
#include "shared_options.hpp"
#include "tilingcalc/commands/ordered_pool.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

constexpr int64_t kMostJobs = 256;

void add_sweep_options(Command& command, SweepPlan& plan) {
  command.options.push_back({"--input-format", "NAME", join_or(input_format_names()) + "; auto goes by the content",
                             [&plan](const std::string& name) { plan.input_format = parse_input_format(name); },
                             "Options", input_format_names()});
  add_encoding_option(command, plan.encoding);
  command.options.push_back({"-j,--jobs", "N", "Threads to use (default one for each core); the output is the same",
                             [&plan](const std::string& text) { plan.jobs = parse_integer(text, 1, kMostJobs); }});
  command.options.push_back({"--fields", "NAMES", "The columns to print, such as m,n,k,block_dim,baseM,time_us",
                             [&plan](const std::string& text) {
                               for (const std::string_view name : split(text, ','))
                                 plan.fields.emplace_back(trim(name));
                             },
                             "Output"});
}

}  // namespace

Command sweep_command() {
  const auto arguments = std::make_shared<SweepArguments>();
  SweepPlan& plan = arguments->plan;
  plan.jobs = std::min<size_t>(available_cores(), kMostJobs);
  Command command;
  command.options.push_back(
      {.names = "FILE",
       .help = "Requests as CSV or JSON, a profile, or a model's config.json; - for standard input",
       .take =
           [&files = arguments->files](const std::string& text) {
             if (text.empty()) throw InputError("the file's name is empty");
             files.push_back(text);
           },
       .repeatable = true});
  add_sweep_options(command, plan);
  command.options.push_back({"--tokens", "N", "Tokens in a model's forward pass; it and --tp take lists and ranges",
                             [&plan](const std::string& text) { plan.model.tokens = parse_axis(Key::m, text); },
                             kModelGroup});
  add_model_options(command, plan.model);
  add_operator_options(command, arguments->code);
  add_key_options(command, [&plan](Key key, const std::string& text) { plan.axes.push_back(parse_axis(key, text)); });
  add_search_options(command, plan.search);
  add_measured_option(command, arguments->measured);
  add_answers_option(command, arguments->answers);
  add_trial_option(command, arguments->trial, plan.search);
  add_output_options(command, plan.output, {"table", "json", "jsonl", "csv", "html", "markdown", "cpp", "cann"});
  command.usual_options =
      "--fields --tokens --tp --source --input --soc --m --n --k --dtype --trans-b --l2 --top --measured --trial "
      "--output --out";
  command.examples = {
      {"tilingcalc sweep --m 1:8192:x2 --n 4096 --k 4096,11008 --soc ascend910b1,ascend910b3",
       "Any key takes a list; sizes also take FIRST:LAST:STEP and FIRST:LAST:xFACTOR"},
      {"tilingcalc sweep shapes.csv --dtype bf16 -o csv --out tilings.csv", "Flags give what the file leaves out"},
      {"tilingcalc sweep kernel_details.csv --soc ascend910b1", "A profile's matmuls, measured beside estimated"},
      {"tilingcalc sweep config.json --soc 910b3 --tp 4 --tokens 1,16,2048", "Where a model's time goes"},
      {"tilingcalc sweep --source op_host --input float16:mx2048 --m 1:4096:x2",
       "Your own tiling function, over a range"},
  };
  command.run = [arguments] { return static_cast<int>(execute(std::move(*arguments))); };
  return command;
}

}  // namespace tilingcalc
