#include "tilingcalc/commands/input_encoding.hpp"

#include "tilingcalc/commands/unused_flags.hpp"
#include "tilingcalc/core/encoding.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"

namespace tilingcalc {

std::string parse_encoding(const std::string& name) {
  // iconv would take an empty name for the locale's encoding.
  if (name.empty()) throw InputError("the value is empty");
  if (same_name(name, "utf-8")) return "";
  const Decoder only_for_its_error(name);
  return name;
}

void InputEncoding::warn_if_unused(const std::string& path, const Targets& targets) const {
  if (is_unused_ && path.empty() && !targets.has_read_files()) warn_unused("--encoding", "no file was read");
}

void InputEncoding::choose(const std::string& name) {
  name_ = parse_encoding(name);
  is_unused_ = true;
}

}  // namespace tilingcalc
