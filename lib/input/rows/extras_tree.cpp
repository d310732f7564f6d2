#include "tilingcalc/input/rows/extras_tree.hpp"

#include <algorithm>

#include "tilingcalc/core/columns.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {

void ExtrasTree::add(std::string_view path, const Value& value, size_t depth) {
  const size_t dot = depth < limits::kNesting / 2 ? path.find('.') : std::string_view::npos;
  std::string name(path.substr(0, dot));
  if (depth == 0 && (name == kRunnersUp || (is_record_group(name) && name == lower_case(name))))
    name.insert(0, "input_");
  auto member = std::ranges::find(members_, name, &ExtrasTree::name_);
  // A name that is taken by a single value cannot hold more.
  while (member != members_.end() && (dot == std::string_view::npos || member->members_.empty())) {
    member = std::ranges::find(members_, name += '_', &ExtrasTree::name_);
  }
  ExtrasTree& tree = member != members_.end() ? *member : members_.emplace_back();
  tree.name_ = std::move(name);
  if (dot != std::string_view::npos) return tree.add(path.substr(dot + 1), value, depth + 1);
  tree.value_ = value;
}

Value ExtrasTree::take() {
  for (ExtrasTree& member : members_) value_.add(std::move(member.name_), member.take());
  return std::move(value_);
}

}  // namespace tilingcalc
