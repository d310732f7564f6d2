#include "tilingcalc/commands/explain.hpp"

#include <memory>

#include "shared_options.hpp"

namespace tilingcalc {

Command explain_command() {
  const auto arguments = std::make_shared<ExplainArguments>();
  Command command;
  add_tiling_source_options(command, arguments->source);
  add_search_options(command, arguments->search);
  add_measured_option(command, arguments->measured);
  add_answers_option(command, arguments->answers);
  add_output_options(command, arguments->output, {"table", "json", "jsonl", "html", "cpp", "cann"});
  command.usual_options =
      "--set --soc --m --n --k --dtype --dtype-c --format-b --pos-c --trans-a --trans-b --bias --cores --l2 --base-m "
      "--base-n --output --json --out";
  command.examples = {
      {"tilingcalc explain --m 512 --n 1024 --k 512 --cores 8", "Our tiling of a request, with each core's offsets"},
      {"tilingcalc explain --m 16 --n 4096 --k 4096 --base-n 64", "A pinned choice beside ours"},
      {"tilingcalc explain plog.log --soc ascend910b3 -o html --out tiling.html", "A logged tiling, as a page"},
  };
  command.run = [arguments] { return static_cast<int>(execute(std::move(*arguments))); };
  return command;
}

}  // namespace tilingcalc
