#include "tilingcalc/report/sweep/layout.hpp"

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/report/cann_program.hpp"
#include "tilingcalc/report/record_cpp.hpp"
#include "tilingcalc/report/record_csv.hpp"
#include "tilingcalc/report/record_json.hpp"
#include "tilingcalc/report/sweep/compact_table.hpp"

namespace tilingcalc {
namespace {

std::vector<Column> all_columns(const SweepLayout& layout, std::span<const Record> first) {
  std::vector<Column> columns = csv_columns();
  const auto line_of = [](const Record& record) {
    return record.status == Status::ok ? Value() : record.extras[extra::kLine];
  };
  if (layout.from_file) columns.push_back({extra::kLine, line_of});
  for (Column& extra : extra_columns(first)) {
    if (!layout.from_file || extra.path != extra::kLine) columns.push_back(std::move(extra));
  }
  return columns;
}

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

// A name is a column's path or its last part (`baseM`, `time_us`), which then heads the column as it was typed, or a
// group (`tiling`), which gives all of its columns.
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
  if (found.empty())
    throw InputError("--fields", unknown_name("field", name, names) + " (the header of -o csv has them all)");
  return found;
}

std::vector<Column> chosen_columns(const SweepLayout& layout, std::span<const Record> first) {
  const std::vector<Column> all = all_columns(layout, first);
  std::vector<Column> chosen;
  const auto choose = [&](const std::string& name) {
    for (Column& column : columns_named(all, name)) {
      if (std::ranges::count(chosen, column.path, &Column::path) == 0) chosen.push_back(std::move(column));
    }
  };
  std::ranges::for_each(layout.fields, choose);
  // The gain tells a later reader that the input's time is not that of the tiling beside it.
  const auto is_time = [](const Column& column) { return same_name(column.path, extra::kMeasured); };
  const auto is_field = [](const Column& column) { return column.field.has_value(); };
  if (std::ranges::any_of(chosen, is_time) && std::ranges::any_of(chosen, is_field)) choose(extra::kGain);
  return chosen;
}

RowFormat unranked_format(const SweepLayout& layout, std::span<const Record> first) {
  const std::vector<Column> chosen = layout.fields.empty() ? std::vector<Column>() : chosen_columns(layout, first);
  if (layout.format == "table" || layout.format == "markdown") return compact_table_rows(layout, first, chosen);
  if (layout.format != "csv") return json_rows({.is_list = layout.format == "json"}, chosen);
  RowFormat format = csv_rows(chosen.empty() ? all_columns(layout, first) : chosen);
  format.drops_later_extras = chosen.empty();
  return format;
}

}  // namespace

RowFormat row_format(const SweepLayout& layout, std::span<const Record> first) {
  if (layout.format == "cann") return cann_program_rows();
  if (layout.format == "cpp") return cpp_array_rows();
  // Whole JSON holds the runners-up within a record. In a flat format each has its own row.
  const bool is_flat = !layout.format.starts_with("json") || !layout.fields.empty();
  if (!layout.has_runners_up || !is_flat) return unranked_format(layout, first);
  SweepLayout ranked = layout;
  if (!ranked.fields.empty()) ranked.fields.emplace_back(extra::kRank);
  RowFormat format = unranked_format(ranked, with_ranks(first));
  format.append_row = [plain = RowFormat{format.append_row, "", format.between_rows}](std::string& out,
                                                                                      const Record& record) {
    out += plain.whole(with_ranks({&record, 1}));
  };
  return format;
}

}  // namespace tilingcalc
