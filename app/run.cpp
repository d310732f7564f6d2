#include <fmt/core.h>

#include <memory>

#include "output.hpp"
#include "request_options.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/file.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/op_descriptions.hpp"
#include "tilingcalc/op/matmul.hpp"
#include "tilingcalc/op/matmul_description.hpp"
#include "tilingcalc/platform/target.hpp"
#include "tilingcalc/report/formats.hpp"

namespace tilingcalc {
namespace {

struct Arguments {
  std::string path;
  std::string op;
  Request defaults;
  SearchOptions search;
  OutputOptions output;
};

Record run_builtin(const OpDescription& op, const Arguments& arguments) {
  if (!is_matmul_type(arguments.op.empty() ? op.type : arguments.op)) {
    throw InputError(
        fmt::format("op {} is not MatMul, MatMulV2, MatMulV3 or a BatchMatMul; give --op matmul to read it as one",
                    in_quotes(arguments.op.empty() ? op.type : arguments.op)));
  }
  const DescribedMatmul matmul = read_matmul(op, arguments.defaults);
  Record record = run_matmul(matmul.request, arguments.search);
  record.notes.insert(record.notes.end(), matmul.notes.begin(), matmul.notes.end());
  return record;
}

int run(const Arguments& arguments) {
  if (arguments.path.empty()) throw InputError("give a description file, or - for standard input");
  // A wrong chip is the flags' fault, and must not be blamed on a line of the file.
  target_of(arguments.defaults);
  std::vector<Record> records;
  for (const PlacedDescription& placed : read_descriptions(read_file(arguments.path), source_name(arguments.path))) {
    try {
      records.push_back(run_builtin(placed.op, arguments));
    } catch (const InputError& error) {
      throw InputError(placed.place, error.what());
    }
  }
  return print_records(arguments.output, records);
}

}  // namespace

Command run_command() {
  const auto arguments = std::make_shared<Arguments>();
  Command command;
  command.options.push_back({"FILE", "",
                             "One operator or a list, in the vendor's input_desc form; - for standard input",
                             [&path = arguments->path](const std::string& text) { path = text; }});
  command.options.push_back({"--op", "TYPE", "Read every operator as this type: `matmul` for a custom matmul",
                             [&op = arguments->op](const std::string& text) { op = text; }});
  add_request_options(command, arguments->defaults);
  add_search_options(command, arguments->search);
  add_output_options(command, arguments->output, record_formats());
  command.examples = {
      {"tilingcalc run op.json --soc ascend910b3", "Tile each MatMul in the file; flags give what it leaves out"},
      {"tilingcalc run op.json --compiled-json compile_info.json -o jsonl",
       "With the hardware_info of a compiled kernel"},
  };
  command.run = [arguments] { return run(*arguments); };
  return command;
}

}  // namespace tilingcalc
