#include <memory>

#include "check_output.hpp"
#include "output.hpp"
#include "shared_options.hpp"
#include "tiling_source.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/report/formats.hpp"

namespace tilingcalc {
namespace {

struct CheckArguments {
  TilingSource source;
  OutputOptions output;
  bool verify = false;
};

int run_check(CheckArguments& arguments) {
  if (arguments.source.path.empty()) throw InputError("give a FILE with tilings, or - for standard input");
  arguments.output.refuse_bytes_on_terminal();
  arguments.output.may_refresh = arguments.source.encoding.name().empty();
  Targets targets;
  std::vector<Checked> first;
  std::unique_ptr<CheckedListPrinter> many;
  for_each_checked(arguments.source, targets, [&](Checked checked) {
    if (arguments.verify) verify(checked);
    if (first.empty()) return first.push_back(std::move(checked));
    if (!many) {
      many = std::make_unique<CheckedListPrinter>(arguments.output);
      many->add(std::move(first.front()));
    }
    many->add(std::move(checked));
  });
  return many ? many->finish() : print_checked(arguments.output, first.at(0));
}

}  // namespace

Command check_command() {
  const auto arguments = std::make_shared<CheckArguments>();
  Command command;
  add_tiling_source_options(command, arguments->source);
  add_strict_option(command, arguments->source.options.strict);
  add_verify_option(command, arguments->verify);
  add_output_options(command, arguments->output, record_formats());
  command.examples = {
      {"tilingcalc check plog.log --soc ascend910b3", "Every tiling in a log"},
      {"tilingcalc check tiling.bin --dtype int8 --trans-b --set depthA1=8 --verify",
       "Try an edit of a dump, and replay it"},
      {"tilingcalc check tilings.csv --strict -o csv", "A row of findings for each row of a table"},
  };
  command.run = [arguments] { return run_check(*arguments); };
  return command;
}

}  // namespace tilingcalc
