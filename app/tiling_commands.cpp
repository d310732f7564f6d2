// The flags of the commands that make tilings: matmul, run and sweep.

#include "model_options.hpp"
#include "operator_options.hpp"
#include "shared_options.hpp"
#include "tilingcalc/commands/matmul.hpp"
#include "tilingcalc/commands/ordered_pool.hpp"
#include "tilingcalc/commands/run.hpp"
#include "tilingcalc/commands/sweep.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/report/formats.hpp"

namespace tilingcalc {

Command matmul_command() {
  const auto owner = std::make_shared<MatmulArguments>();
  MatmulArguments& arguments = *owner;
  Command command = command_of(
      owner, {request_options(arguments.request), search_options(arguments.search), measured_option(arguments.measured),
              answers_option(arguments.answers), trial_option(arguments.trial, arguments.search),
              set_option(arguments.edits), verify_option(arguments.verify), encoding_option(arguments.encoding),
              output_options(arguments.output, with_cann_format(record_formats()))});
  command.usual_options =
      "--soc --m --n --k --batch --dtype --dtype-c --format-b --pos-c --trans-a --trans-b --bias --split-k --dequant "
      "--cores --mode --l2 --base-m --base-n --top --verify --output --json --out";
  command.examples = {
      {"tilingcalc matmul --m 1024 --n 1024 --k 1024 --soc ascend910b", "A table, for float16 inputs"},
      {"tilingcalc matmul --m 16 --n 4096 --k 11008 --dtype int8 --dtype-c fp16 --dequant tensor --format-b nz --json",
       "A quantised layer with NZ weights, as JSON"},
      {"tilingcalc matmul --m 512 --n 1024 --k 512 --cores 8 --base-m 128 --base-n 256 -o bin --out tiling.bin",
       "The 200 bytes for a kernel with a fixed base block"},
  };
  return command;
}

Command run_command() {
  const auto owner = std::make_shared<RunArguments>();
  RunArguments& arguments = *owner;
  Command command = command_of(
      owner,
      {repeatable(option("FILE", "", "One operator or a list, in the vendor's input_desc form; - for standard input",
                         each_into(arguments.files))),
       encoding_option(arguments.encoding), operator_options(arguments.code), request_options(arguments.defaults),
       search_options(arguments.search), measured_option(arguments.measured), answers_option(arguments.answers),
       output_options(arguments.output, with_cann_format(record_formats()))});
  command.usual_options =
      "--source --include --define --verbose --lib --strict --op --input --output-desc --attr --soc --compiled-json "
      "--output --json --out";
  command.examples = {
      {"tilingcalc run op.json --soc ascend910b3", "Tile each MatMul in the file; flags give what it leaves out"},
      {"tilingcalc run op.json --compiled-json compile_info.json -o jsonl",
       "With the hardware_info of a compiled kernel"},
      {"tilingcalc run op.json --source op_host -I op_kernel --soc ascend910b3", "Your own tiling function, unchanged"},
      {"tilingcalc run --source op_host/softmax.cpp --input float16:8x2048 --attr axis=1", "The same, without a file"},
  };
  return command;
}

Command sweep_command() {
  const auto owner = std::make_shared<SweepArguments>();
  SweepArguments& arguments = *owner;
  constexpr int64_t kMostJobs = 256;
  SweepPlan& plan = arguments.plan;
  plan.jobs = std::min<size_t>(available_cores(), kMostJobs);
  Command command = command_of(
      owner,
      {repeatable(option("FILE", "",
                         "Requests as CSV or JSON, a profile, or a model's config.json; - for standard input",
                         each_into(arguments.files))),
       option(
           "--input-format", "NAME", join_or(input_format_names()) + "; auto goes by the content",
           [&plan](Text name) { plan.input_format = parse_input_format(name); }, "Options", input_format_names()),
       encoding_option(plan.encoding),
       option("-j,--jobs", "N", "Threads to use (default one for each core); the output is the same",
              number_into(plan.jobs, 1, kMostJobs)),
       option("--fields", "NAMES", "The columns to print, such as m,n,k,block_dim,baseM,time_us",
              names_into(plan.fields), "Output"),
       option(
           "--tokens", "N", "Tokens in a model's forward pass; it and --tp take lists and ranges",
           [&plan](Text text) { plan.model.tokens = parse_axis(Key::m, text); }, kModelGroup),
       model_options(plan.model), operator_options(arguments.code),
       key_options([&plan](Key key, Text text) { plan.axes.push_back(parse_axis(key, text)); }),
       search_options(plan.search), measured_option(arguments.measured), answers_option(arguments.answers),
       trial_option(arguments.trial, plan.search),
       output_options(plan.output, {"table", "json", "jsonl", "csv", "html", "markdown", "cpp", "cann"})});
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
  return command;
}

}  // namespace tilingcalc
