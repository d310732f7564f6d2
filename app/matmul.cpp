#include "tilingcalc/commands/matmul.hpp"

#include <memory>

#include "shared_options.hpp"
#include "tilingcalc/report/formats.hpp"

namespace tilingcalc {

Command matmul_command() {
  const auto arguments = std::make_shared<MatmulArguments>();
  Command command;
  add_request_options(command, arguments->request);
  add_search_options(command, arguments->search);
  add_measured_option(command, arguments->measured);
  add_answers_option(command, arguments->answers);
  add_trial_option(command, arguments->trial, arguments->search);
  add_set_option(command, arguments->edits);
  add_verify_option(command, arguments->verify);
  add_encoding_option(command, arguments->encoding);
  add_output_options(command, arguments->output, with_cann_format(record_formats()));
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
  command.run = [arguments] { return static_cast<int>(execute(std::move(*arguments))); };
  return command;
}

}  // namespace tilingcalc
