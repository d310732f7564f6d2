#include "shared_options.hpp"

#include <algorithm>

#include "tilingcalc/commands/unused_flags.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

constexpr int64_t kMostRunnersUp = 1000;

std::string value_name_of(KeyKind kind) {
  switch (kind) {
    case KeyKind::size: return "N";
    case KeyKind::bytes: return "BYTES";
    case KeyKind::flag: return "";
    case KeyKind::dtype: return "TYPE";
    case KeyKind::layout: return "LAYOUT";
    case KeyKind::counts: return "N+N...";
    case KeyKind::path: return "FILE";
    default: return "NAME";
  }
}

}  // namespace

const std::string& non_empty(const std::string& text) {
  if (trim(text).empty()) throw InputError("the value is empty");
  return text;
}

void add_key_options(Command& command, const std::function<void(Key, const std::string&)>& take) {
  for (const Key key : kKeys) {
    const KeyInfo& info = info_of(key);
    command.options.push_back({flag_of(key), value_name_of(info.kind), std::string(info.help),
                               [key, take](const std::string& text) { take(key, text); },
                               std::string(title_of(info.group))});
    command.options.back().is_request_key = true;
  }
}

void add_request_options(Command& command, Request& request) {
  add_key_options(command, [&request](Key key, const std::string& text) {
    request.parse(key, non_empty(text));
    expect_one_chip(request.has(Key::soc), request.has(Key::platform));
  });
}

void add_search_options(Command& command, SearchOptions& search) {
  command.options.push_back(
      {"--top", "N", "List the N best tilings, to try on a device",
       [&search](const std::string& text) { search.top = parse_integer(text, 1, kMostRunnersUp); }, "Search"});
  add_wide_option(command, search);
  command.options.push_back({"--exhaustive", "", "Try every legal tiling: slow, and only for small shapes",
                             [&search](const std::string& on) { search.exhaustive = parse_switch(on); }, "Search"});
}

void add_wide_option(Command& command, SearchOptions& search) {
  command.options.push_back({"--wide", "", "Look beyond the conventional tilings; no timing backs what it finds",
                             [&search](const std::string& on) { search.wide = parse_switch(on); }, "Search"});
}

void add_offset_option(Command& command, Offset& offset) {
  command.options.push_back({"--offset", "WORD", "Where TCubeTiling starts in a dump: 32 (4-byte words), 128B, or all",
                             [&offset](const std::string& text) { offset = parse_offset(text); }});
}

void add_set_option(Command& command, std::vector<Edit>& edits) {
  const auto take = [&edits](const std::string& text) {
    for (const Edit& edit : parse_edits(text)) edits.push_back(edit);
  };
  command.options.push_back({.names = "--set",
                             .value_name = "FIELD=N",
                             .help = "Try an edit of the tiling, as in depthA1=8; may be repeated",
                             .take = take,
                             .repeatable = true});
}

void add_verify_option(Command& command, bool& verify) {
  command.options.push_back({"--verify", "", "Replay the kernel's loops on the CPU",
                             [&verify](const std::string& on) { verify = parse_switch(on); }});
}

void add_strict_option(Command& command, bool& strict, const char* help) {
  command.options.push_back({"--strict", "", help, [&strict](const std::string& on) { strict = parse_switch(on); }});
}

void add_output_options(Command& command, OutputOptions& output, const std::vector<std::string>& formats) {
  const auto choose = [&output, formats](const std::string& name) {
    if (std::ranges::find(formats, fold(name)) == formats.end())
      throw InputError(unknown_name("format", name, formats));
    // Only -o and --json come here, and the later one wins.
    if (output.is_format_given && output.format != fold(name))
      warn_unused(output.format == "json" ? "--json" : "-o " + output.format, "a later flag chooses " + fold(name));
    output.format = fold(name);
    output.is_format_given = true;
  };
  command.options.push_back(
      {"-o,--output", "FORMAT", join_or(formats) + " (default " + output.format + ")", choose, "Output", formats});
  command.options.push_back({"--json", "", "Short for -o json",
                             [choose](const std::string& on) {
                               if (parse_switch(on)) choose("json");
                             },
                             "Output"});
  add_out_option(command, output);
}

void add_out_option(Command& command, OutputOptions& output) {
  command.options.push_back({"--out", "FILE", "Write to a file, whole or not at all",
                             [&output](const std::string& path) {
                               // An unset shell variable must not pass for stdout.
                               if (path.empty()) throw InputError("the value is empty");
                               output.path = path;
                             },
                             "Output"});
}

void add_encoding_option(Command& command, InputEncoding& encoding) {
  command.options.push_back({"--encoding",
                             "NAME",
                             "The input's encoding, by iconv's name for it: gbk, utf-16 (default utf-8)",
                             [&encoding](const std::string& name) { encoding.choose(name); },
                             "Options",
                             {"utf-8", "utf-16", "gbk", "gb18030"}});
}

void add_measured_option(Command& command, MeasuredFiles& measured) {
  command.options.push_back({.names = "--measured",
                             .value_name = "FILE",
                             .help = "Tilings with their measured_us: for their requests, the fastest wins",
                             .take = [&measured](const std::string& path) { measured.add_file(non_empty(path)); },
                             .group = "Search",
                             .repeatable = true});
}

void add_answers_option(Command& command, AnswerFiles& answers) {
  command.options.push_back({.names = "--answers",
                             .value_name = "FILE",
                             .help = "Use CANN's own tilings, as the program of -o cann recorded them",
                             .take = [&answers](const std::string& path) { answers.add_file(non_empty(path)); },
                             .group = "Search",
                             .repeatable = true});
}

void add_trial_option(Command& command, TrialFolder& trial, SearchOptions& search) {
  search.top = 0;
  command.options.push_back({"--trial", "FOLDER", "Write the --top candidates (default 8) for timing on a device",
                             [&trial](const std::string& path) { trial.set_path(non_empty(path)); }, "Search"});
}

void add_tiling_source_options(Command& command, TilingSource& source) {
  command.options.push_back({"FILE", "", "JSON, CSV, a log or a dump with tilings; - is standard input",
                             [&source](const std::string& path) { source.path = path; }});
  add_offset_option(command, source.offset);
  add_encoding_option(command, source.encoding);
  add_set_option(command, source.edits);
  add_request_options(command, source.flags);
}

}  // namespace tilingcalc
