#include "shared_options.hpp"

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"
#include "unused_flags.hpp"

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
  }
}

void add_request_options(Command& command, Request& request) {
  add_key_options(command, [&request](Key key, const std::string& text) {
    request.parse(key, non_empty(text));
    expect_one_chip(request.has(Key::soc), request.has(Key::platform));
  });
}

void expect_one_chip(bool has_soc, bool has_platform) {
  if (!has_soc || !has_platform) return;
  throw InputError("give either --soc or --platform; a profile can start from a chip with `extends: NAME`");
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

void warn_of_hidden_runners_up(const SearchOptions& search, const std::string& format) {
  if (search.top > 1 && !search.is_for_trial && (format == "bin" || format == "cpp"))
    warn_unused("--top", "-o " + format + " holds only the best tiling");
  if (search.wide && search.exhaustive) warn_unused("--wide", "--exhaustive tries every tiling");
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

}  // namespace tilingcalc
