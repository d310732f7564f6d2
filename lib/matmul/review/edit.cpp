#include "tilingcalc/matmul/review/edit.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/matmul/problem/derive.hpp"
#include "tilingcalc/matmul/problem/field_ranges.hpp"

namespace tilingcalc {
namespace {

constexpr std::array kFollowers{Field::shareL1Size, Field::shareL0CSize, Field::transLength, Field::shareUbSize};
// What the followers are worked out from.
constexpr FieldSet kBlockFields = kSingles | kBases | kSteps | kDepths;

Edit parse_edit(std::string_view setting) {
  const size_t equals = setting.find('=');
  if (equals == std::string_view::npos) {
    throw InputError(fmt::format("{} is not FIELD=VALUE, as in depthA1=8", in_quotes(setting)));
  }
  const std::string_view name = trim(setting.substr(0, equals));
  const std::optional<Field> field = find_field(name);
  if (!field) {
    if (const std::optional<Key> key = find_key(name)) {
      throw InputError(
          fmt::format("{} is part of the request, not of the tiling: use {}", name_of(*key), flag_of(*key)));
    }
    const auto names = texts_of(kFields, [](Field known) { return name_of(known); });
    throw InputError(unknown_name("tiling field", name, names));
  }
  const auto read = [&] { return parse_integer(setting.substr(equals + 1), INT32_MIN, INT32_MAX); };
  return {*field, static_cast<int32_t>(at_place(name_of(*field), read))};
}

}  // namespace

std::vector<Edit> parse_edits(std::string_view settings) {
  std::vector<Edit> edits;
  for (const std::string_view setting : split(settings, ',')) edits.push_back(parse_edit(setting));
  return edits;
}

Tiling edited(const Problem& problem, const Tiling& tiling, FieldSet known, std::span<const Edit> edits) {
  Tiling result = tiling;
  FieldSet by_hand;
  for (const Edit& edit : edits) {
    result[edit.field] = edit.value;
    by_hand.insert(edit.field);
  }
  if (!known.contains_all(kBlockFields) || !in_range(result, kBlockFields)) return result;

  // Another tiler may count these sizes its own way, so one that the edits do not bear on is left as it is.
  Tiling before = tiling, after = result;
  if (in_range(before, kBlockFields)) derive_fields(problem, before);
  derive_fields(problem, after);
  for (const Field field : kFollowers) {
    if (known.contains(field) && !by_hand.contains(field) && before[field] != after[field])
      result[field] = after[field];
  }
  return result;
}

}  // namespace tilingcalc
