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

  bool is_met_by(const Request& request) const try {
    const Problem problem = to_problem(request, chip);
    if (!is_supported(problem)) return false;
    const Breaks breaks = smallest_tiling(problem).breaks;
    return avoided == Severity::error ? breaks.errors == 0 : breaks.none();
  } catch (const InputError&) {
    return false;
  }
};

// Limits and options that the user set come before the types, and the shape is the last thing to give up.
std::vector<Key> keys_to_try(const Request& request) {
  std::vector<Key> keys;
  const auto is_last = [](Key key) {
    return info_of(key).kind == KeyKind::dtype || info_of(key).group == KeyGroup::shape;
  };
  for (auto key = kKeys.rbegin(); key != kKeys.rend(); ++key) {
    const KeyKind kind = info_of(*key).kind;
    const bool is_switch = kind == KeyKind::flag || kind == KeyKind::choice;
    const bool may_help = *key == Key::mx || *key == Key::split_k || *key == Key::trans_b ||
                          *key == Key::distribution ||
                          (*key == Key::dequant && bits_of(request.get(Key::dtype_a, Dtype::float16)) <= 8);
    const bool is_set = request.has(*key) && (!is_switch || request.get(*key) != 0);
    const bool is_format =
        info_of(*key).choices == info_of(Key::format_a).choices && info_of(*key).group == KeyGroup::operands;
    if (info_of(*key).group != KeyGroup::chip && !is_last(*key) && (is_set || may_help || is_format))
      keys.push_back(*key);
  }
  keys.insert(keys.end(), {Key::dtype_bias, Key::dtype_c, Key::dtype_b, Key::dtype_a, Key::k, Key::n, Key::m});
  for (const Key key : {Key::org_m, Key::org_n, Key::org_ka, Key::org_kb, Key::batch_b, Key::batch_a}) {
    if (request.has(key)) keys.push_back(key);
  }
  keys.push_back(Key::dtype);
  return keys;
}

// Looks for one change that gives the request a tiling.
class Prober {
 public:
  Prober(const Request& request, const Goal& goal) : request_(request), goal_(goal) {}

  std::optional<Change> nearest(Key key) const {
    std::optional<std::string> value;
    switch (const KeyInfo& info = info_of(key); info.kind) {
      case KeyKind::size:
      case KeyKind::bytes: value = nearest_number(key); break;
      case KeyKind::flag: value = first_working(key, {request_.get<bool>(key) ? "0" : "1"}); break;
      case KeyKind::dtype: value = first_working(key, dtypes_for(key)); break;
      case KeyKind::choice: {
        // Only the first five values of a choice are tried, since no chip supports the others.
        std::vector<std::string> names;
        for (const Choice& choice : info.choices().values.first(std::min<size_t>(5, info.choices().values.size()))) {
          names.emplace_back(choice.name);
        }
        value = first_working(key, names);
        break;
      }
      default: break;
    }
    if (!value && request_.has(key) && !is_shape(key)) value = first_working(key, {""});
    if (!value) return std::nullopt;
    return Change{std::string(name_of(key)), *value};
  }

 private:
  bool works(Key key, const std::string& value) const {
    return goal_.is_met_by(changed(request_, {{std::string(name_of(key)), value}}));
  }
  bool works(Key key, int64_t value) const {
    return value >= 1 && value <= limits::kMaxSize && works(key, std::to_string(value));
  }

  std::optional<std::string> first_working(Key key, const std::vector<std::string>& values) const {
    const auto found = std::ranges::find_if(values, [&](const std::string& value) { return works(key, value); });
    return found == values.end() ? std::nullopt : std::optional(*found);
  }

  // The types that the chip supports. Those closest to the present one in kind and width come first.
  std::vector<std::string> dtypes_for(Key key) const {
    const auto now = with_defaults(request_).get<Dtype>(key == Key::dtype ? Key::dtype_a : key);
    std::vector<Dtype> dtypes;
    std::ranges::copy_if(all_dtypes(), std::back_inserter(dtypes), [&](Dtype dtype) {
      return std::ranges::any_of(goal_.chip->matmul.types,
                                 [&](const TypeRow& row) { return row.a.contains(dtype) || row.c.contains(dtype); });
    });
    std::ranges::stable_sort(dtypes, {}, [&](Dtype dtype) {
      return std::pair(is_integer(dtype) != is_integer(now), std::abs(bits_of(dtype) - bits_of(now)));
    });
    std::vector<std::string> names;
    names.reserve(dtypes.size());
    for (const Dtype dtype : dtypes) names.emplace_back(name_of(dtype));
    return names;
  }

  // The multiple of `unit` between `good` and `bad` that works and is nearest to `bad`.
  int64_t bisect(Key key, int64_t good, int64_t bad, int64_t unit) const {
    good /= unit;
    bad = good * unit < bad ? ceil_div(bad, unit) : bad / unit;
    while (std::abs(good - bad) > 1) {
      const int64_t middle = (good + bad) / 2;
      (works(key, middle * unit) ? good : bad) = middle;
    }
    return good * unit;
  }

  int64_t ceiling_of(Key key) const {
    return key == Key::cores ? goal_.chip->cores_in(mode_of(request_, *goal_.chip)) : usual_capacity(*goal_.chip, key);
  }

  std::optional<std::string> nearest_number(Key key) const {
    const int64_t now = request_.get(key);
    if (const int64_t ceiling = ceiling_of(key); ceiling != 0) {
      if (ceiling <= now || !works(key, ceiling)) return std::nullopt;
      return std::to_string(bisect(key, ceiling, now, key == Key::cores ? 1 : kBlockBytes));
    }
    for (const int64_t unit : {2, 8, 16, 32, 64}) {
      for (const int64_t value : {round_up(now, unit), round_down(now, unit)}) {
        if (value != now && works(key, value)) return std::to_string(value);
      }
    }
    for (const int64_t unit : {16, 32, 64, 1}) {
      if (unit < now && works(key, unit)) return std::to_string(bisect(key, unit, now, unit));
    }
    return std::nullopt;
  }

  const Request& request_;
  const Goal& goal_;
};

// Starts from the plainest request, gives the user back each setting that it can, the shape first, and brings the
// rest as near as they will go.
std::vector<Change> several_changes(const Request& request, const Goal& goal) {
  std::vector<Change> changes;
  for (const Key key : keys_to_try(request)) {
    if (!request.has(key)) continue;
    const std::string plain = is_shape(key) ? std::to_string(kPlainSize) : "";
    changes.push_back({std::string(name_of(key)), plain});
  }
  if (!goal.is_met_by(changed(request, changes))) return {};

  const auto without = [&](size_t index) {
    std::vector<Change> rest = changes;
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(index));
    return rest;
  };
  for (size_t before = 0; before != changes.size();) {
    before = changes.size();
    for (size_t i = changes.size(); i-- > 0;) {
      if (goal.is_met_by(changed(request, without(i)))) changes = without(i);
    }
  }
  for (size_t i = 0; i < changes.size(); ++i) {
    const Request rest = changed(request, without(i));
    changes[i] = Prober(rest, goal).nearest(*find_key(changes[i].name)).value_or(changes[i]);
  }
  return changes;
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
  const Goal goal{chip, avoided};
  const Request spelled_out = changed(request, {});
  std::vector<std::vector<Change>> ways;
  for (const Key key : keys_to_try(spelled_out)) {
    // K is always worth naming: it is what a kernel's own loop can cut.
    if (ways.size() >= kMostWays && key != Key::k) continue;
    if (const auto change = Prober(spelled_out, goal).nearest(key)) ways.push_back({*change});
  }
  if (ways.empty()) {
    if (std::vector<Change> changes = several_changes(spelled_out, goal); !changes.empty())
      ways.push_back(std::move(changes));
  }
  if (is_supported(to_problem(spelled_out, chip))) return ways;
  // What this chip does not support, another may. That comes last, since users can seldom change their chip.
  for (auto family = built_in_families().rbegin(); family != built_in_families().rend(); ++family) {
    const ProfilePtr other = find_profile(family->name);
    if (!Goal{other, avoided}.is_met_by(spelled_out)) continue;
    ways.push_back({{std::string(name_of(Key::soc)), other->name}});
    break;
  }
  return ways;
}

}  // namespace tilingcalc
