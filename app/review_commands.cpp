// The flags of the commands that take anyone's tilings: check, explain and diff.

#include "shared_options.hpp"
#include "tilingcalc/commands/check.hpp"
#include "tilingcalc/commands/diff.hpp"
#include "tilingcalc/commands/explain.hpp"
#include "tilingcalc/report/diff/output.hpp"
#include "tilingcalc/report/formats.hpp"

namespace tilingcalc {
namespace {

Options offset_option(Offset& offset) {
  return option("--offset", "WORD", "Where TCubeTiling starts in a dump: 32 (4-byte words), 128B, or all",
                [&offset](Text text) { offset = parse_offset(text); });
}

Options tiling_source_options(TilingSource& source) {
  return joined(
      {option("FILE", "", "JSON, CSV, a log or a dump with tilings; - is standard input", text_into(source.path)),
       offset_option(source.offset), encoding_option(source.encoding), set_option(source.edits),
       request_options(source.flags)});
}

}  // namespace

Command check_command() {
  const auto owner = std::make_shared<CheckArguments>();
  CheckArguments& arguments = *owner;
  Command command =
      command_of(owner, {tiling_source_options(arguments.source),
                         option("--strict", "", "Fail on a warning too", switch_into(arguments.review.strict)),
                         verify_option(arguments.review.replays), output_options(arguments.output, record_formats())});
  command.usual_options =
      "--offset --encoding --set --soc --dtype --dtype-c --format-b --pos-c --trans-a --trans-b --mode --template "
      "--strict --verify --output --json --out";
  command.examples = {
      {"tilingcalc check plog.log --soc ascend910b3 --dtype fp16", "Every tiling in a log"},
      {"tilingcalc check tiling.bin --soc 910b3 --dtype int8 --trans-b --set depthA1=8 --verify",
       "Try an edit of a dump, and replay it"},
      {"tilingcalc check tilings.csv --strict -o csv", "A row of findings for each row of a table"},
  };
  return command;
}

Command explain_command() {
  const auto owner = std::make_shared<ExplainArguments>();
  ExplainArguments& arguments = *owner;
  Command command =
      command_of(owner, {tiling_source_options(arguments.source), search_options(arguments.search),
                         measured_option(arguments.measured), answers_option(arguments.answers),
                         output_options(arguments.output, {"table", "json", "jsonl", "html", "cpp", "cann"})});
  command.usual_options =
      "--set --soc --m --n --k --dtype --dtype-c --format-b --pos-c --trans-a --trans-b --bias --cores --l2 --base-m "
      "--base-n --output --json --out";
  command.examples = {
      {"tilingcalc explain --m 512 --n 1024 --k 512 --cores 8", "Our tiling of a request, with each core's offsets"},
      {"tilingcalc explain --m 16 --n 4096 --k 4096 --base-n 64", "A pinned choice beside ours"},
      {"tilingcalc explain plog.log --soc 910b3 --dtype fp16 -o html --out tiling.html", "A logged tiling, as a page"},
  };
  return command;
}

Command diff_command() {
  const auto owner = std::make_shared<DiffArguments>();
  DiffArguments& arguments = *owner;
  DiffOptions& options = arguments.options;
  const auto take_encodings = [&arguments](Text text) {
    const size_t comma = text.find(',');
    arguments.old_encoding = parse_encoding(text.substr(0, comma));
    arguments.new_encoding = parse_encoding(text.substr(comma + 1));
  };
  Command command = command_of(
      owner,
      {option("OLD", "", "Results in any form that check reads; - is standard input", text_into(arguments.old_path)),
       option("NEW", "", "The results to compare with them", text_into(arguments.new_path)),
       repeatable(option("--ignore", "NAMES",
                         "Request keys to pair without, and results not to compare: soc, baseK, estimate",
                         names_into(options.ignored))),
       option("--max-slowdown", "PERCENT",
              "Fail only when a time rises by more than this or cannot be had, or a result fails or is gone",
              [&options](Text text) { options.max_slowdown = parse_percentage(text); }),
       option("--encoding", "NAME[,NAME]", "The encoding of both files, or of each: gbk, utf-8,utf-16 (default utf-8)",
              take_encodings),
       option("--strict", "", "With --max-slowdown, fail too on what is suspect, such as a new warning",
              switch_into(options.strict)),
       offset_option(options.offset), request_options(options.flags),
       output_options(arguments.output, diff_formats())});
  command.usual_options = "--ignore --max-slowdown --encoding --strict --soc --dtype --output --json --out";
  command.examples = {
      {"tilingcalc diff golden.csv new.csv --max-slowdown 5% --strict -o markdown", "A gate for CI"},
      {"tilingcalc diff b1.json b3.json --ignore soc", "The same requests on two chips"},
      {"tilingcalc diff before.log after.log", "What an edit changed in the logged tilings"},
  };
  return command;
}

}  // namespace tilingcalc
