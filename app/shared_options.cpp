#include "shared_options.hpp"

#include <algorithm>

#include "tilingcalc/commands/unused_flags.hpp"
#include "tilingcalc/core/encoding.hpp"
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

Options files_option(Arguments& arguments, const char* help) {
  return repeatable(option("FILE", "", help, each_into(arguments.files)));
}

Options offset_option(Arguments& arguments) {
  return option("--offset", "WORD", "Where TCubeTiling starts in a dump: 32 (4-byte words), 128B, or all",
                [&arguments](Text text) { arguments.offset = parse_offset(text); });
}

Options encoding_option(Arguments& arguments) {
  const auto take = [&arguments](Text name) { arguments.encoding = parse_encoding(name); };
  return option("--encoding", "NAME", "The input's encoding, by iconv's name for it: gbk, utf-16 (default utf-8)", take,
                "Options", {"utf-8", "utf-16", "gbk", "gb18030"});
}

std::string parse_encoding(const std::string& name) {
  // iconv would take an empty name for the locale's encoding.
  if (name.empty()) throw InputError("the value is empty");
  if (same_name(name, "utf-8")) return "";
  const Decoder only_for_its_error(name);
  return name;
}

Options key_options(const Arguments& arguments, const std::function<void(Key, Text)>& take) {
  Options options;
  options.reserve(kKeys.size());
  for (const Key key : kKeys) {
    const KeyInfo& info = info_of(key);
    const auto take_key = [&arguments, key, take](Text text) {
      take(key, text);
      if (arguments.has_flag(Key::soc) && arguments.has_flag(Key::platform))
        throw InputError("give either --soc or --platform; a profile can start from a chip with `extends: NAME`");
    };
    options.push_back(
        {flag_of(key), value_name_of(info.kind), std::string(info.help), take_key, std::string(title_of(info.group))});
    options.back().is_request_key = true;
  }
  return options;
}

Options request_options(Arguments& arguments) {
  return key_options(arguments, [&arguments](Key key, Text text) { arguments.flags.parse(key, non_empty(text)); });
}

Options search_options(Arguments& arguments) {
  return joined(
      {option("--top", "N", "List the N best tilings, to try on a device",
              number_into(arguments.search.top, 1, kMostRunnersUp), "Search"),
       wide_option(arguments),
       option("--exhaustive", "", "Try every legal tiling: slow, and only for small shapes",
              switch_into(arguments.search.exhaustive), "Search"),
       measured_option(arguments),
       repeatable(option("--answers", "FILE", "Use CANN's own tilings, as the program of -o cann recorded them",
                         each_into(arguments.answer_files), "Search"))});
}

Options wide_option(Arguments& arguments) {
  return option("--wide", "", "Look beyond the conventional tilings; no timing backs what it finds",
                switch_into(arguments.search.wide), "Search");
}

Options measured_option(Arguments& arguments) {
  return repeatable(option("--measured", "FILE", "Tilings with their measured_us: for their requests, the fastest wins",
                           each_into(arguments.measured_files), "Search"));
}

Options trial_option(Arguments& arguments) {
  return option("--trial", "FOLDER", "Write the --top candidates (default 8) for timing on a device",
                text_into(arguments.trial_folder), "Search");
}

Options set_option(Arguments& arguments) {
  const auto take = [&arguments](Text text) {
    std::ranges::move(parse_edits(text), std::back_inserter(arguments.edits));
  };
  return repeatable(option("--set", "FIELD=N", "Try an edit of the tiling, as in depthA1=8; may be repeated", take));
}

Options verify_option(Arguments& arguments) {
  return option("--verify", "", "Replay the kernel's loops on the CPU", switch_into(arguments.verify));
}

Options output_options(Arguments& arguments, const std::vector<std::string>& formats) {
  OutputOptions& output = arguments.output;
  output.format = formats.front();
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
                 option("--json", "", "Short for -o json", choose_json, "Output"), out_option(arguments)});
}

Options out_option(Arguments& arguments) {
  return option("--out", "FILE", "Write to a file, whole or not at all", text_into(arguments.output.path), "Output");
}

}  // namespace tilingcalc
