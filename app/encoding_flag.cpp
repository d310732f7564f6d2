#include "encoding_flag.hpp"

#include "tilingcalc/core/encoding.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "unused_flags.hpp"

namespace tilingcalc {

std::string parse_encoding(const std::string& name) {
  // iconv would take an empty name for the locale's encoding.
  if (name.empty()) throw InputError("the value is empty");
  if (same_name(name, "utf-8")) return "";
  const Decoder only_for_its_error(name);
  return name;
}

void EncodingFlag::add_to(Command& command) {
  command.options.push_back({"--encoding",
                             "NAME",
                             "The input's encoding, by iconv's name for it: gbk, utf-16 (default utf-8)",
                             [this](const std::string& text) {
                               name_ = parse_encoding(text);
                               is_given_ = true;
                             },
                             "Options",
                             {"utf-8", "utf-16", "gbk", "gb18030"}});
}

void EncodingFlag::warn_if_unused(const std::string& path, const Targets& targets) const {
  if (is_given_ && path.empty() && !targets.has_read_files()) warn_unused("--encoding", "no file was read");
}

}  // namespace tilingcalc
