#include "tilingcalc/report/sweep/field_choice.hpp"

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"

namespace tilingcalc {
namespace {

// Exact spellings go first, since `baseM` and `base_m` are different columns.
const Column* column_named(std::span<const Column> available, std::string_view name) {
  const auto first = [&](const auto& matches) {
    const auto found = std::ranges::find_if(available, matches);
    return found != available.end() ? &*found : nullptr;
  };
  if (const Column* found = first([&](const Column& column) { return column.last_name() == name; })) return found;
  if (const std::optional<Key> key = find_key(name)) name = name_of(echoed_as(*key));
  return first(
      [&](const Column& column) { return same_name(column.path, name) || same_name(column.last_name(), name); });
}

std::vector<Column> columns_named(std::span<const Column> available, const std::string& name) {
  std::vector<Column> found;
  if (const Column* column = column_named(available, name)) {
    found.push_back(*column);
    found.back().path = name;
    return found;
  }
  std::vector<std::string> names;
  for (const Column& column : available) {
    if (column.path.starts_with(name + ".") || (column.key && name == "request")) found.push_back(column);
    names.emplace_back(name.find('.') == std::string::npos ? column.last_name() : column.path);
  }
  if (found.empty()) throw InputError(unknown_name("field", name, names) + " (the header of -o csv has them all)");
  return found;
}

}  // namespace

std::vector<Column> choose_columns(std::span<const Column> available, std::span<const std::string> names) {
  std::vector<Column> chosen;
  for (const std::string& name : names) {
    for (Column& column : columns_named(available, name)) {
      if (std::ranges::find(chosen, column.path, &Column::path) == chosen.end()) chosen.push_back(std::move(column));
    }
  }
  return chosen;
}

}  // namespace tilingcalc
