#include "tilingcalc/core/request_keys.hpp"

#include <algorithm>

#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

template <typename Enum>
constexpr const Choices& (*kChoicesOf)() = +[]() -> const Choices& { return choices_of(Enum{}); };
template <>
constexpr const Choices& (*kChoicesOf<void>)() = nullptr;

#define X(enumerator, name, kind, Enum, group, help) \
  KeyInfo{name, KeyKind::kind, kChoicesOf<Enum>, KeyGroup::group, help},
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
  name = without_prefix(name, "request.");
  for (const Key key : kKeys) {
    if (same_name(name, name_of(key))) return key;
  }
  return std::nullopt;
}

std::optional<Key> key_spelt(std::string_view name) {
  const std::optional<Key> key = find_key(name);
  return key && name_of(*key) == name ? key : std::nullopt;
}

std::vector<std::string> key_names() { return texts_of(kInfo, &KeyInfo::name); }

Key echoed_as(Key key) {
  const auto* shorthand = std::ranges::find(kShorthands, key, &Shorthand::key);
  return shorthand != kShorthands.end() ? shorthand->a : key;
}

bool is_echoed(Key key) { return echoed_as(key) == key && kInfo[key].kind != KeyKind::path; }

}  // namespace tilingcalc
