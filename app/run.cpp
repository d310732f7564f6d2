#include "tilingcalc/commands/run.hpp"

#include <memory>

#include "operator_options.hpp"
#include "shared_options.hpp"
#include "tilingcalc/report/formats.hpp"

namespace tilingcalc {

Command run_command() {
  const auto arguments = std::make_shared<RunArguments>();
  Command command;
  command.options.push_back({"FILE", "",
                             "One operator or a list, in the vendor's input_desc form; - for standard input",
                             [&files = arguments->files](const std::string& text) { files.push_back(text); }});
  command.options.back().repeatable = true;
  add_encoding_option(command, arguments->encoding);
  add_operator_options(command, arguments->code);
  add_request_options(command, arguments->defaults);
  add_search_options(command, arguments->search);
  add_measured_option(command, arguments->measured);
  add_answers_option(command, arguments->answers);
  add_output_options(command, arguments->output, with_cann_format(record_formats()));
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
  command.run = [arguments] { return static_cast<int>(execute(std::move(*arguments))); };
  return command;
}

}  // namespace tilingcalc
