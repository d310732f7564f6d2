#include "tilingcalc/report/sweep/layout.hpp"

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/report/cann_program.hpp"
#include "tilingcalc/report/record_cpp.hpp"
#include "tilingcalc/report/record_csv.hpp"
#include "tilingcalc/report/record_json.hpp"
#include "tilingcalc/report/sweep/compact_table.hpp"
#include "tilingcalc/report/sweep/field_choice.hpp"

namespace tilingcalc {
namespace {

std::vector<Column> all_columns(const SweepLayout& layout, std::span<const Record> first) {
  std::vector<Column> columns = csv_columns();
  const auto line_of = [](const Record& record) {
    return record.status == Status::ok ? Value() : record.extras[extra::kLine];
  };
  if (layout.from_file) columns.push_back({extra::kLine, line_of});
  for (Column& extra : extra_columns(first)) {
    if (extra.path != extra::kLine) columns.push_back(std::move(extra));
  }
  return columns;
}

std::vector<Column> chosen_columns(const SweepLayout& layout, std::span<const Record> first) try {
  const std::vector<Column> all = all_columns(layout, first);
  std::vector<std::string> names = layout.fields;
  // The gain tells a later reader that the input's time is not that of the tiling beside it.
  const std::vector<Column> chosen = choose_columns(all, names);
  const auto is_time = [](const Column& column) { return same_name(column.path, extra::kMeasured); };
  const auto is_field = [](const Column& column) { return column.field.has_value(); };
  if (std::ranges::any_of(chosen, is_time) && std::ranges::any_of(chosen, is_field)) names.emplace_back(extra::kGain);
  return choose_columns(all, names);
} catch (const InputError& error) {
  throw InputError("--fields", error.what());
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
