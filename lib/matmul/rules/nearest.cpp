#include "tilingcalc/matmul/rules/nearest.hpp"

#include <algorithm>
#include <optional>

#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/matmul/rules/request_rules.hpp"
#include "tilingcalc/matmul/rules/smallest.hpp"
#include "tilingcalc/platform/catalogue.hpp"
#include "tilingcalc/platform/family.hpp"

namespace tilingcalc {
namespace {

constexpr size_t kMostWays = 4;
// This size is aligned for every type and format, and small enough for every buffer.
constexpr int64_t kPlainSize = 64;

// The goal is a tiling on this chip that has no finding as grave as `avoided`.
struct Goal {
  const ProfilePtr& chip;
  Severity avoided;
  // A quantised weight brings another kernel, which is no way out for a user who has none.
  bool allows_weight_only = false;

  bool is_met_by(const Request& request) const try {
    const Problem problem = to_problem(request, chip);
    if (!is_supported(problem) || (problem.weight_only && !allows_weight_only)) return false;
    const Breaks breaks = smallest_tiling(problem).breaks;
    return avoided == Severity::error ? breaks.errors.none() : breaks.none();
  } catch (const InputError&) {
    return false;
  }
};

bool has_two_types(const Request& request) {
  return request.get(Key::dtype_a, Dtype::float16) != request.get(Key::dtype_b, Dtype::float16);
}

// Limits and options that the user set come before the types, and the shape is the last thing to give up.
std::vector<Key> keys_to_try(const Request& request) {
  std::vector<Key> keys;
  for (auto key = kKeys.rbegin(); key != kKeys.rend(); ++key) {
    const KeyInfo& info = info_of(*key);
    const bool is_switch = info.kind == KeyKind::flag || info.kind == KeyKind::choice;
    const bool may_help = *key == Key::mx || *key == Key::split_k || *key == Key::trans_b ||
                          *key == Key::distribution ||
                          (*key == Key::dequant && bits_of(request.get(Key::dtype_a, Dtype::float16)) <= 8);
    const bool is_set = request.has(*key) && (!is_switch || request.get(*key) != 0);
    const bool is_format = info.choices == info_of(Key::format_a).choices && info.group == KeyGroup::operands;
    const bool comes_later = info.kind == KeyKind::dtype || info.group == KeyGroup::shape;
    if (info.group != KeyGroup::chip && !comes_later && (is_set || may_help || is_format)) keys.push_back(*key);
  }
  keys.insert(keys.end(), {Key::dtype_bias, Key::dtype_c, Key::dtype_b, Key::dtype_a, Key::k, Key::n, Key::m});
  for (const Key key : {Key::org_m, Key::org_n, Key::org_ka, Key::org_kb, Key::batch_b, Key::batch_a}) {
    if (request.has(key)) keys.push_back(key);
  }
  // Two types were given one by one, and --dtype would not replace them.
  if (!has_two_types(request)) keys.push_back(Key::dtype);
  return keys;
}

// The values to try for a switch, a choice or a type. Types that are close to the present one in kind and width come
// first.
std::vector<std::string> words_for(const Request& request, Key key, const Profile& chip) {
  // No chip supports the later values of a choice.
  constexpr size_t kSupportedChoices = 5;
  const KeyInfo& info = info_of(key);
  std::vector<std::string> words;
  if (info.kind == KeyKind::flag) words.emplace_back(request.get<bool>(key) ? "0" : "1");
  if (info.kind == KeyKind::choice) {
    for (const Choice& choice : info.choices().values) words.emplace_back(choice.name);
    words.resize(std::min(words.size(), kSupportedChoices));
  }
  if (info.kind != KeyKind::dtype) return words;
  const auto now = with_defaults(request).get<Dtype>(key == Key::dtype ? Key::dtype_a : key);
  std::vector<Dtype> dtypes(all_dtypes().begin(), all_dtypes().end());
  std::ranges::stable_sort(dtypes, {}, [&](Dtype dtype) {
    return std::pair(is_integer(dtype) != is_integer(now), std::abs(bits_of(dtype) - bits_of(now)));
  });
  for (const Dtype dtype : dtypes) {
    const auto has_it = [&](const TypeRow& row) { return row.a.contains(dtype) || row.c.contains(dtype); };
    if (std::ranges::any_of(chip.matmul.types, has_it)) words.emplace_back(name_of(dtype));
  }
  return words;
}

// The number nearest to the key's own that meets the goal, or 0.
int64_t nearest_number(const Request& request, Key key, const Goal& goal) {
  const int64_t now = request.get(key);
  const auto works = [&](int64_t value) {
    return value >= 1 && value <= limits::kMaxSize && goal.is_met_by(changed(request, {change_of(key, value)}));
  };
  // Gives the multiple of `unit` that works and is nearest to `now`, on the side of `good`.
  const auto bisect = [&](int64_t good, int64_t unit) {
    good /= unit;
    for (int64_t bad = good * unit < now ? ceil_div(now, unit) : now / unit; std::abs(good - bad) > 1;) {
      const int64_t middle = (good + bad) / 2;
      (works(middle * unit) ? good : bad) = middle;
    }
    return good * unit;
  };
  const Profile& chip = *goal.chip;
  const int64_t ceiling = key == Key::cores ? chip.cores_in(mode_of(request, chip)) : usual_capacity(chip, key);
  if (ceiling != 0) return ceiling > now && works(ceiling) ? bisect(ceiling, key == Key::cores ? 1 : kBlockBytes) : 0;
  for (const int64_t unit : {2, 8, 16, 32, 64}) {
    for (const int64_t value : {round_up(now, unit), round_down(now, unit)}) {
      if (value != now && works(value)) return value;
    }
  }
  for (const int64_t unit : {16, 32, 64, 1}) {
    if (unit < now && works(unit)) return bisect(unit, unit);
  }
  return 0;
}

// Looks for one change of this key that meets the goal. The last resort is to leave the key out.
std::optional<Change> nearest_change(const Request& request, Key key, const Goal& goal) {
  if (const int64_t number = is_number(key) ? nearest_number(request, key, goal) : 0) return change_of(key, number);
  std::vector<std::string> words = words_for(request, key, *goal.chip);
  if (request.has(key) && !is_shape(key)) words.emplace_back();
  for (const std::string& word : words) {
    if (goal.is_met_by(changed(request, {change_of(key, word)}))) return change_of(key, word);
  }
  return std::nullopt;
}

// Starts from the plainest request, gives the user back each setting that it can, the shape first, and brings the
// rest as near as they will go.
std::vector<Change> several_changes(const Request& request, const Goal& goal) {
  std::vector<Change> changes;
  for (const Key key : keys_to_try(request)) {
    if (request.has(key))
      changes.insert(changes.begin(), is_shape(key) ? change_of(key, kPlainSize) : change_of(key, ""));
  }
  const auto works = [&](const std::vector<Change>& some) { return goal.is_met_by(changed(request, some)); };
  changes = fewest_changes(changes, works);
  std::ranges::reverse(changes);
  for (size_t i = 0; i < changes.size(); ++i) {
    std::vector<Change> others = changes;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
    changes[i] = nearest_change(changed(request, others), *find_key(changes[i].name), goal).value_or(changes[i]);
  }
  // A setting may have come all the way back.
  return fewest_changes(changes, works);
}

}  // namespace

Request changed(Request request, const std::vector<Change>& changes) {
  request.fill_from({});
  for (const Change& change : changes) {
    const Key key = *find_key(change.name);
    for (const Side side : kSides) {
      const SideKeys& keys = kSideKeys[side];
      if (key == Key::dtype) request.unset(keys.dtype);
      const Key stored = key == Key::k ? keys.org_k : keys.org;
      if ((key == Key::k || key == kAxisKeys[axis_of(side)].size) && request.get(stored) == request.get(key))
        request.unset(stored);
    }
    const bool is_cyclic = request.get(Key::distribution, Distribution::fixed) == Distribution::cyclic;
    if (key == Key::distribution && request.get<bool>(Key::nd2nz) == is_cyclic) request.unset(Key::nd2nz);
    request.parse(key, change.value).fill_from({});
  }
  return request;
}

std::vector<std::vector<Change>> nearest_requests(const Request& request, const ProfilePtr& chip, Severity avoided) {
  const Request spelled_out = changed(request, {});
  const Goal goal{chip, avoided, has_two_types(spelled_out)};
  std::vector<std::vector<Change>> ways;
  for (const Key key : keys_to_try(spelled_out)) {
    // K is always worth naming: it is what a kernel's own loop can cut.
    if (ways.size() >= kMostWays && key != Key::k) continue;
    if (const auto change = nearest_change(spelled_out, key, goal)) ways.push_back({*change});
  }
  if (ways.empty()) {
    if (std::vector<Change> changes = several_changes(spelled_out, goal); !changes.empty())
      ways.push_back(std::move(changes));
  }
  if (is_supported(to_problem(spelled_out, chip))) return ways;
  // What this chip does not support, another may. That comes last, since users can seldom change their chip.
  for (auto family = built_in_families().rbegin(); family != built_in_families().rend(); ++family) {
    const ProfilePtr other = find_profile(family->name);
    if (!Goal{other, avoided, goal.allows_weight_only}.is_met_by(spelled_out)) continue;
    ways.push_back({change_of(Key::soc, other->name)});
    break;
  }
  return ways;
}

}  // namespace tilingcalc
