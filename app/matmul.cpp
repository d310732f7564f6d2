#include <memory>

#include "check_output.hpp"
#include "output.hpp"
#include "shared_options.hpp"
#include "tiling_source.hpp"
#include "tilingcalc/matmul/replay/verify.hpp"
#include "tilingcalc/op/matmul.hpp"
#include "tilingcalc/platform/target.hpp"
#include "tilingcalc/report/formats.hpp"

namespace tilingcalc {

Command matmul_command() {
  struct Arguments {
    Request request;
    SearchOptions search;
    OutputOptions output;
    std::vector<Edit> edits;
    bool verify = false;
  };
  const auto arguments = std::make_shared<Arguments>();
  Command command;
  add_request_options(command, arguments->request);
  add_search_options(command, arguments->search);
  add_set_option(command, arguments->edits);
  add_verify_option(command, arguments->verify);
  add_output_options(command, arguments->output, record_formats());
  command.examples = {
      {"tilingcalc matmul --m 1024 --n 1024 --k 1024 --soc ascend910b", "A table, for float16 inputs"},
      {"tilingcalc matmul --m 16 --n 4096 --k 11008 --dtype int8 --dtype-c fp16 --dequant tensor --format-b nz --json",
       "A quantised layer with NZ weights, as JSON"},
      {"tilingcalc matmul --m 512 --n 1024 --k 512 --cores 8 --base-m 128 --base-n 256 -o bin --out tiling.bin",
       "The 200 bytes for a kernel with a fixed base block"},
  };
  command.run = [arguments] {
    Record record = run_matmul(arguments->request, arguments->search);
    if (record.tiling && !arguments->edits.empty()) {
      Checked checked = check_record(std::move(record), {arguments->request, arguments->edits});
      if (arguments->verify) verify(checked);
      return print_checked(arguments->output, checked);
    }
    if (record.tiling && arguments->verify) {
      const Problem problem = to_problem(arguments->request, target_of(arguments->request).chip);
      add_replay(record, problem, *record.tiling);
    }
    return print_records(arguments->output, {&record, 1});
  };
  return command;
}

}  // namespace tilingcalc
