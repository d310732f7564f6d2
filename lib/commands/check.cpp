#include "tilingcalc/commands/check.hpp"

#include <memory>

#include "tilingcalc/commands/check_output.hpp"
#include "tilingcalc/commands/output.hpp"
#include "tilingcalc/commands/tiling_source.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/report/formats.hpp"

namespace tilingcalc {

Status execute(CheckArguments arguments) {
  if (arguments.source.path.empty()) throw InputError("give a FILE with tilings, or - for standard input");
  arguments.output.refuse_bytes_on_terminal();
  arguments.output.may_refresh = arguments.source.encoding.name().empty();
  arguments.output.keeps_tilings = true;
  Targets targets;
  std::vector<Checked> first;
  std::unique_ptr<CheckedListPrinter> many;
  for_each_reviewed(arguments.source, targets, arguments.review, [&](Checked checked) {
    if (first.empty()) return first.push_back(std::move(checked));
    if (!many) {
      many = std::make_unique<CheckedListPrinter>(arguments.output);
      many->add(std::move(first.front()));
    }
    many->add(std::move(checked));
  });
  return many ? many->finish() : print_checked(arguments.output, first.at(0));
}

}  // namespace tilingcalc
