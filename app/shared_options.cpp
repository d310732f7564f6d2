#include "shared_options.hpp"

#include <algorithm>

#include "tilingcalc/commands/unused_flags.hpp"
#include "tilingcalc/core/names.hpp"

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

Options key_options(const std::function<void(Key, Text)>& take) {
  Options options;
  options.reserve(kKeys.size());
  for (const Key key : kKeys) {
    const KeyInfo& info = info_of(key);
    options.push_back({flag_of(key), value_name_of(info.kind), std::string(info.help),
                       [key, take](Text text) { take(key, text); }, std::string(title_of(info.group))});
    options.back().is_request_key = true;
  }
  return options;
}

Options request_options(Request& request) {
  return key_options([&request](Key key, Text text) {
    request.parse(key, non_empty(text));
    expect_one_chip(request.has(Key::soc), request.has(Key::platform));
  });
}

Options search_options(SearchOptions& search) {
  return joined({option("--top", "N", "List the N best tilings, to try on a device",
                        number_into(search.top, 1, kMostRunnersUp), "Search"),
                 wide_option(search),
                 option("--exhaustive", "", "Try every legal tiling: slow, and only for small shapes",
                        switch_into(search.exhaustive), "Search")});
}

Options wide_option(SearchOptions& search) {
  return option("--wide", "", "Look beyond the conventional tilings; no timing backs what it finds",
                switch_into(search.wide), "Search");
}

Options output_options(OutputOptions& output, const std::vector<std::string>& formats) {
  const auto choose = [&output, formats](const std::string& name) {
    if (std::ranges::find(formats, fold(name)) == formats.end())
      throw InputError(unknown_name("format", name, formats));
    // Only -o and --json come here, and the later one wins.
    if (output.is_format_given && output.format != fold(name))
      warn_unused(output.format == "json" ? "--json" : "-o " + output.format, "a later flag chooses " + fold(name));
    output.format = fold(name);
    output.is_format_given = true;
  };
  const auto choose_json = [choose](Text on) {
    if (parse_switch(on)) choose("json");
  };
  return joined({option("-o,--output", "FORMAT", join_or(formats) + " (default " + output.format + ")", choose,
                        "Output", formats),
                 option("--json", "", "Short for -o json", choose_json, "Output"), out_option(output)});
}

Options out_option(OutputOptions& output) {
  return option("--out", "FILE", "Write to a file, whole or not at all", text_into(output.path), "Output");
}

Options set_option(std::vector<Edit>& edits) {
  const auto take = [&edits](Text text) { std::ranges::move(parse_edits(text), std::back_inserter(edits)); };
  return repeatable(option("--set", "FIELD=N", "Try an edit of the tiling, as in depthA1=8; may be repeated", take));
}

Options verify_option(bool& verify) {
  return option("--verify", "", "Replay the kernel's loops on the CPU", switch_into(verify));
}

Options encoding_option(InputEncoding& encoding) {
  return option("--encoding", "NAME", "The input's encoding, by iconv's name for it: gbk, utf-16 (default utf-8)",
                [&encoding](Text name) { encoding.choose(name); }, "Options", {"utf-8", "utf-16", "gbk", "gb18030"});
}

Options measured_option(MeasuredFiles& measured) {
  const auto take = [&measured](Text path) { measured.add_file(non_empty(path)); };
  return repeatable(option("--measured", "FILE", "Tilings with their measured_us: for their requests, the fastest wins",
                           take, "Search"));
}

Options answers_option(AnswerFiles& answers) {
  const auto take = [&answers](Text path) { answers.add_file(non_empty(path)); };
  return repeatable(
      option("--answers", "FILE", "Use CANN's own tilings, as the program of -o cann recorded them", take, "Search"));
}

Options trial_option(TrialFolder& trial, SearchOptions& search) {
  search.top = 0;
  const auto take = [&trial](Text path) { trial.set_path(non_empty(path)); };
  return option("--trial", "FOLDER", "Write the --top candidates (default 8) for timing on a device", take, "Search");
}

}  // namespace tilingcalc
