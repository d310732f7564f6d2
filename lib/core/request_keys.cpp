#include "tilingcalc/core/request_keys.hpp"

#include <algorithm>

#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

template <typename Enum>
constexpr const Choices& (*kChoicesOf)() = +[]() -> const Choices& { return choices_of(Enum{}); };
template <>
constexpr const Choices& (*kChoicesOf<void>)() = nullptr;

#define X(enumerator, name, kind, Enum, group, help) KeyInfo{name, KeyKind::kind, kChoicesOf<Enum>, group, help},
constexpr EnumArray<Key, KeyInfo, kKeys.size()> kInfo{{TILINGCALC_REQUEST_KEYS(X)}};
#undef X

}  // namespace

const KeyInfo& info_of(Key key) { return kInfo[key]; }

std::string flag_of(Key key) {
  std::string flag = "--" + std::string(name_of(key));
  std::ranges::replace(flag, '_', '-');
  return flag;
}

std::optional<Key> find_key(std::string_view name) {
  constexpr std::string_view kPrefix = "request.";
  name = trim(name);
  if (same_name(name.substr(0, kPrefix.size()), kPrefix)) name.remove_prefix(std::min(name.size(), kPrefix.size()));
  for (const Key key : kKeys) {
    if (same_name(name, name_of(key))) return key;
  }
  return std::nullopt;
}

std::vector<std::string> key_names() {
  std::vector<std::string> names;
  names.reserve(kKeys.size());
  for (const Key key : kKeys) names.emplace_back(name_of(key));
  return names;
}

bool is_echoed(Key key) { return key != Key::batch && key != Key::dtype && kInfo[key].kind != KeyKind::path; }

}  // namespace tilingcalc
