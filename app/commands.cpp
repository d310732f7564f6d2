// The table of commands, and the flags that each takes.

#include <fmt/core.h>

#include <algorithm>

#include "help.hpp"
#include "shared_options.hpp"
#include "tilingcalc/commands/commands.hpp"
#include "tilingcalc/commands/ordered_pool.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/report/diff/diff.hpp"
#include "tilingcalc/report/ship/cpp_text.hpp"

namespace tilingcalc {
namespace {

Options matmul_options(Arguments& arguments) {
  return joined({request_options(arguments), search_options(arguments), trial_option(arguments), set_option(arguments),
                 verify_option(arguments), encoding_option(arguments),
                 output_options(arguments, {"table", "json", "jsonl", "csv", "bin", "cpp", "cann"})});
}

Options run_options(Arguments& arguments) {
  return joined(
      {files_option(arguments, "One operator or a list, in the vendor's input_desc form; - for standard input"),
       encoding_option(arguments), operator_options(arguments.code), request_options(arguments),
       search_options(arguments), output_options(arguments, {"table", "json", "jsonl", "csv", "bin", "cpp", "cann"})});
}

Options tiling_file_options(Arguments& arguments) {
  return joined(
      {option("FILE", "", "JSON, CSV, a log or a dump with tilings; - is standard input", text_into(arguments.path)),
       offset_option(arguments), encoding_option(arguments), set_option(arguments), request_options(arguments)});
}

Options check_options(Arguments& arguments) {
  Options options = joined(
      {tiling_file_options(arguments), option("--strict", "", "Fail on a warning too", switch_into(arguments.strict)),
       verify_option(arguments), output_options(arguments, {"table", "json", "jsonl", "csv", "bin", "cpp"})});
  // These decide the verdict, so here they have no default.
  std::ranges::find(options, "--soc", &Option::names)->help = "The chip, in any case; needed unless FILE states it";
  std::ranges::find(options, "--dtype", &Option::names)->help = "Type of both A and B; needed unless FILE states it";
  return options;
}

Options explain_options(Arguments& arguments) {
  return joined({tiling_file_options(arguments), search_options(arguments),
                 output_options(arguments, {"table", "json", "jsonl", "html", "cpp", "cann"})});
}

Options sweep_options(Arguments& arguments) {
  constexpr int64_t kMostJobs = 256;
  arguments.jobs = std::min<size_t>(available_cores(), kMostJobs);
  const auto take_format = [&arguments](Text name) { arguments.input_format = parse_input_format(name); };
  const auto take_tokens = [&arguments](Text text) { arguments.model.tokens = parse_axis(Key::m, text); };
  return joined(
      {files_option(arguments, "Requests as CSV or JSON, a capture, or a model's config.json; - for standard input"),
       option("--input-format", "NAME", join_or(input_format_names()) + "; auto goes by the content", take_format,
              "Options", input_format_names()),
       encoding_option(arguments),
       option("-j,--jobs", "N", "Threads to use (default one for each core); the output is the same",
              number_into(arguments.jobs, 1, kMostJobs)),
       option("--fields", "NAMES", "The columns to print, such as m,n,k,block_dim,baseM,time_us",
              names_into(arguments.fields), "Output"),
       option("--tokens", "N", "Tokens in a model's forward pass; it and --tp take lists and ranges", take_tokens,
              kModelGroup),
       model_options(arguments.model), operator_options(arguments.code),
       key_options(arguments, [&arguments](Key key, Text text) { arguments.add_axis(parse_axis(key, text)); }),
       search_options(arguments), trial_option(arguments),
       output_options(arguments, {"table", "json", "jsonl", "csv", "html", "markdown", "cpp", "cann"})});
}

Options diff_options(Arguments& arguments) {
  const auto take_encodings = [&arguments](Text text) {
    const size_t comma = text.find(',');
    arguments.encoding = parse_encoding(text.substr(0, comma));
    arguments.second_encoding = parse_encoding(text.substr(comma + 1));
  };
  return joined(
      {option("OLD", "", "Results in any form that check reads; - is standard input", text_into(arguments.path)),
       option("NEW", "", "The results to compare with them", text_into(arguments.second_path)),
       repeatable(option("--ignore", "NAMES",
                         "Request keys to pair without, and results not to compare: soc, baseK, estimate",
                         names_into(arguments.ignored))),
       option("--max-slowdown", "PERCENT",
              "Fail only when a time rises by more than this or cannot be had, or a result fails or is gone",
              [&arguments](Text text) { arguments.max_slowdown = parse_percentage(text); }),
       option("--encoding", "NAME[,NAME]", "The encoding of both files, or of each: gbk, utf-8,utf-16 (default utf-8)",
              take_encodings),
       option("--strict", "", "With --max-slowdown, fail too on what is suspect, such as a new warning",
              switch_into(arguments.strict)),
       offset_option(arguments), request_options(arguments), output_options(arguments, {"table", "json", "markdown"})});
}

void take_range(Arguments& arguments, const std::string& text) {
  if (arguments.has_range) throw InputError("give either --m or --tokens, which mean the same");
  const std::vector<std::string_view> ends = split(text, ':');
  if (ends.size() > 2 || text.find(',') != std::string::npos ||
      std::ranges::any_of(ends, [](auto end) { return trim(end).empty(); })) {
    throw InputError(in_quotes(text) + " is not FIRST:LAST, such as 1:8192; every M between them is served");
  }
  DynamicMOptions& options = arguments.range;
  options.first = parse_integer(ends.front(), 1, limits::kMaxSize);
  options.last = parse_integer(ends.back(), 1, limits::kMaxSize);
  if (options.first > options.last)
    throw InputError(fmt::format("the range is reversed: it ends at {}, before {}", options.last, options.first));
  arguments.has_range = true;
}

Options export_options(Arguments& arguments) {
  const auto take_tokens = [&arguments](Text text) { take_range(arguments, text); };
  const auto take_key = [&arguments](Key key, Text text) {
    if (key == Key::m) return take_range(arguments, text);
    arguments.add_axis(parse_axis(key, text));
    if (arguments.axes.back().size() > 1 && key != Key::soc && key != Key::platform)
      throw InputError("only M and the chip may have several values here; list other requests in a table");
  };
  return joined(
      {option("FILE", "", "A table of requests, or a config.json: each named row gets a function",
              text_into(arguments.path)),
       option("--name", "NAME", "The function's name (default matmul_tiling_for), or what the rows' names follow",
              [&arguments](Text name) { arguments.function_name = identifier_from(name); }),
       option("--tolerance", "PERCENT", "How far an estimate may exceed that of its M's own tiling (default 3%)",
              [&arguments](Text text) { arguments.range.tolerance = parse_percentage(text) / 100; }),
       option("--constant", "", "For one shape, write the kernel's MatmulApiStaticTiling instead",
              switch_into(arguments.is_constant)),
       option("--tokens", "FIRST:LAST", "The same as --m, for a model's layers", take_tokens, kModelGroup),
       model_options(arguments.model), encoding_option(arguments), key_options(arguments, take_key),
       wide_option(arguments), measured_option(arguments), out_option(arguments)});
}

Options fill_options(Arguments& arguments) {
  constexpr int64_t kMostRepeats = 100'000;
  return joined(
      {option("MANIFEST", "", "The manifest.csv that --trial wrote", text_into(arguments.path)),
       option("CAPTURE", "", "op_summary.csv, kernel_details.csv, or the folder that msprof or msprof op wrote",
              text_into(arguments.second_path)),
       option("--kernel-name", "NAME", "How your kernel's name or type begins, if the capture holds others too",
              text_into(arguments.kernel_name)),
       option("--repeats", "N", "How often each candidate was launched in a row (default 1); the median counts",
              number_into(arguments.loop.repeats, 1, kMostRepeats)),
       option("--warm-up", "N", "Further launches of each candidate before those, which do not count (default 0)",
              number_into(arguments.loop.warm_up, 0, kMostRepeats)),
       encoding_option(arguments), out_option(arguments)});
}

Options calibrate_options(Arguments& arguments) {
  return joined(
      {files_option(arguments, "Tables of tilings or requests with measured_us, or captures; - is standard input"),
       encoding_option(arguments), request_options(arguments), output_options(arguments, {"yaml", "json"})});
}

Options soc_options(Arguments& arguments) {
  const auto chip_option = [&arguments](const char* names, const char* value_name, std::string_view help, Key key) {
    return option(names, value_name, std::string(help),
                  [&arguments, key](Text text) { arguments.flags.parse(key, text); });
  };
  return joined({chip_option("NAME", "", "A chip or a family; without it, all are listed", Key::soc),
                 chip_option("--platform", "FILE", info_of(Key::platform).help, Key::platform),
                 chip_option("--compiled-json", "FILE", info_of(Key::compiled_json).help, Key::compiled_json),
                 encoding_option(arguments), output_options(arguments, {"table", "json", "jsonl", "csv", "yaml"})});
}

Options no_options(Arguments& /*arguments*/) { return {}; }

Status print_manual(Arguments& /*arguments*/) {
  write_stdout(manual_page());
  return Status::ok;
}

Status print_completion(Arguments& /*arguments*/) {
  write_stdout(completion_script());
  return Status::ok;
}

}  // namespace

Options Command::described_options() const {
  static Arguments unused;
  return options(unused);
}

std::span<const Command> commands() {
  static const std::vector<Command> table{
      {"matmul",
       "Tile one matmul, given by flags",
       execute_matmul,
       matmul_options,
       "--soc --m --n --k --batch --dtype --dtype-c --format-b --pos-c --trans-a --trans-b --bias --split-k --dequant "
       "--cores --mode --l2 --base-m --base-n --top --verify --output --json --out",
       {{"tilingcalc matmul --m 1024 --n 1024 --k 1024 --soc ascend910b", "A table, for float16 inputs"},
        {"tilingcalc matmul --m 16 --n 4096 --k 11008 --dtype int8 --dtype-c fp16 --dequant tensor --format-b nz "
         "--json",
         "A quantised layer with NZ weights, as JSON"},
        {"tilingcalc matmul --m 512 --n 1024 --k 512 --cores 8 --base-m 128 --base-n 256 -o bin --out tiling.bin",
         "The 200 bytes for a kernel with a fixed base block"}}},
      {"run",
       "Tile the operators of a JSON description",
       execute_run,
       run_options,
       "--source --include --define --verbose --lib --strict --op --input --output-desc --attr --soc --compiled-json "
       "--output --json --out",
       {{"tilingcalc run op.json --soc ascend910b3", "Tile each MatMul in the file; flags give what it leaves out"},
        {"tilingcalc run op.json --compiled-json compile_info.json -o jsonl",
         "With the hardware_info of a compiled kernel"},
        {"tilingcalc run op.json --source op_host -I op_kernel --soc ascend910b3",
         "Your own tiling function, unchanged"},
        {"tilingcalc run --source op_host/softmax.cpp --input float16:8x2048 --attr axis=1",
         "The same, without a file"}}},
      {"check",
       "Judge anyone's tiling: from a log, a dump, JSON or CSV",
       execute_check,
       check_options,
       "--offset --encoding --set --soc --dtype --dtype-c --format-b --pos-c --trans-a --trans-b --mode --template "
       "--strict --verify --output --json --out",
       {{"tilingcalc check plog.log --soc ascend910b3 --dtype fp16", "Every tiling in a log"},
        {"tilingcalc check tiling.bin --soc 910b3 --dtype int8 --trans-b --set depthA1=8 --verify",
         "Try an edit of a dump, and replay it"},
        {"tilingcalc check tilings.csv --strict -o csv", "A row of findings for each row of a table"}}},
      {"explain",
       "Say why a tiling is as it is, and what limits it",
       execute_explain,
       explain_options,
       "--set --soc --m --n --k --dtype --dtype-c --format-b --pos-c --trans-a --trans-b --bias --cores --l2 --base-m "
       "--base-n --output --json --out",
       {{"tilingcalc explain --m 512 --n 1024 --k 512 --cores 8", "Our tiling of a request, with each core's offsets"},
        {"tilingcalc explain --m 16 --n 4096 --k 4096 --base-n 64", "A pinned choice beside ours"},
        {"tilingcalc explain plog.log --soc 910b3 --dtype fp16 -o html --out tiling.html",
         "A logged tiling, as a page"}}},
      {"sweep",
       "Tile many matmuls: from lists and ranges, or from a file",
       execute_sweep,
       sweep_options,
       "--fields --tokens --tp --source --input --soc --m --n --k --dtype --trans-b --l2 --top --measured --trial "
       "--output --out",
       {{"tilingcalc sweep --m 1:8192:x2 --n 4096 --k 4096,11008 --soc ascend910b1,ascend910b3",
         "Any key takes a list; sizes also take FIRST:LAST:STEP and FIRST:LAST:xFACTOR"},
        {"tilingcalc sweep shapes.csv --dtype bf16 -o csv --out tilings.csv", "Flags give what the file leaves out"},
        {"tilingcalc sweep kernel_details.csv --soc ascend910b1", "A capture's matmuls, measured beside estimated"},
        {"tilingcalc sweep config.json --soc 910b3 --tp 4 --tokens 1,16,2048", "Where a model's time goes"},
        {"tilingcalc sweep --source op_host --input float16:mx2048 --m 1:4096:x2",
         "Your own tiling function, over a range"}}},
      {"diff",
       "Compare two files of results, request by request",
       execute_diff,
       diff_options,
       "--ignore --max-slowdown --encoding --strict --soc --dtype --output --json --out",
       {{"tilingcalc diff golden.csv new.csv --max-slowdown 5% --strict -o markdown", "A gate for CI"},
        {"tilingcalc diff b1.json b3.json --ignore soc", "The same requests on two chips"},
        {"tilingcalc diff before.log after.log", "What an edit changed in the logged tilings"}}},
      {"export",
       "Write a header that tiles every M of a range, for production code",
       execute_export,
       export_options,
       "--name --tolerance --constant --soc --m --n --k --dtype --dtype-c --format-b --trans-b --bias --cores --l2 "
       "--measured --out",
       {{"tilingcalc export --soc 910b3 --m 1:8192 --n 11008 --k 4096 --dtype bf16 --trans-b --name up --out up.h",
         "A function for op_host that serves every M of the range"},
        {"tilingcalc export layers.csv --m 1:4096 --soc 910b1,910b3", "One for each row, which takes the chip too"},
        {"tilingcalc export --soc 910b3 --m 128 --n 4096 --k 4096 --constant --name kDecode",
         "A constant tiling for the kernel"}}},
      {"fill",
       "Put a profiler's times into the manifest of a trial",
       execute_fill,
       fill_options,
       "",
       {{"tilingcalc fill trial/manifest.csv op_summary.csv --kernel-name my_matmul --warm-up 2 --repeats 5 --out "
         "times.csv",
         "The times of a trial, for --measured or calibrate"}}},
      {"calibrate",
       "Fit a chip's profile to times from a device",
       execute_calibrate,
       calibrate_options,
       "--encoding --soc --platform --dtype --l2 --output --out",
       {{"tilingcalc calibrate times.csv --soc ascend910b3 --out mine.yaml",
         "A profile for --platform, from a filled-in manifest"},
        {"tilingcalc calibrate kernel_details.csv --soc ascend310b1",
         "The same from a model's capture, which has no tilings"}}},
      {"soc",
       "List the chips, or print one chip's profile",
       execute_soc,
       soc_options,
       "",
       {{"tilingcalc soc", "Every built-in chip"},
        {"tilingcalc soc 910b3 -o yaml > mine.yaml", "A profile to edit and give to --platform"},
        {"tilingcalc soc --platform mine.yaml", "What a profile file comes to"}}},
      {"manual",
       "Print the manual page",
       print_manual,
       no_options,
       "",
       {{"tilingcalc manual | man -l -", "Read it without installing it"}}},
      {"completion",
       "Print the script for bash completion",
       print_completion,
       no_options,
       "",
       {{"source <(tilingcalc completion)", "Complete commands, flags and chips in this shell"}}},
  };
  return table;
}

}  // namespace tilingcalc
