#include "tilingcalc/report/record_csv.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "tilingcalc/core/json.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/report/wording.hpp"

namespace tilingcalc {
namespace {

bool looks_like_formula(std::string_view text) {
  if (text.empty() || std::string_view("=+-@\t\r").find(text.front()) == std::string_view::npos) return false;
  double number = 0;
  return !(spells(text, number) && std::isfinite(number));
}

void append_csv_text(std::string& out, std::string_view text) {
  // A semicolon or a tab parts cells in some locales' spreadsheets, and a bare "# " would begin a comment.
  const bool needs_quotes = text.starts_with("# ") || std::ranges::any_of(text, [](char c) {
                              return c == ',' || c == ';' || c == '"' || static_cast<unsigned char>(c) < ' ';
                            });
  if (needs_quotes) out += '"';
  if (looks_like_formula(text)) out += '\'';
  if (!needs_quotes) {
    out += text;
    return;
  }
  for (size_t quote = 0; (quote = text.find('"')) != std::string_view::npos; text.remove_prefix(quote + 1)) {
    out.append(text.substr(0, quote + 1)) += '"';
  }
  out.append(text) += '"';
}

std::string cell_text(const Value& value) {
  if (value.kind() == Value::Kind::boolean) return value.as_bool() ? "1" : "0";
  return value.is_list() || value.is_object() ? compound_text(value) : value.as_text();
}

void append_csv_row(std::string& out, std::span<const Column> columns, const Record& record) {
  for (const Column& column : columns) {
    if (column.key) {
      if (record.request.has(*column.key)) append_csv_text(out, record.request.text(*column.key));
    } else if (column.field) {
      if (record.tiling && record.known.contains(*column.field)) out += std::to_string((*record.tiling)[*column.field]);
    } else {
      append_csv_text(out, cell_text(column.get(record)));
    }
    out += ',';
  }
  out.back() = '\n';
}

void collect_paths(const Value& object, std::vector<std::string>& keys, std::set<std::vector<std::string>>& seen,
                   std::vector<Column>& columns) {
  for (size_t i = 0; i < object.keys().size(); ++i) {
    keys.push_back(object.keys()[i]);
    if (object.items()[i].is_object()) {
      collect_paths(object.items()[i], keys, seen, columns);
    } else if (seen.insert(keys).second) {
      const auto get = [keys](const Record& record) {
        const Value* value = &record.extras;
        for (const std::string& key : keys) value = &(*value)[key];
        return *value;
      };
      columns.push_back({join(keys, "."), get});
    }
    keys.pop_back();
  }
}

bool is_of_one_tiling(std::string_view name) {
  constexpr std::array<std::string_view, 6> kNames{extra::kColdEstimate, extra::kTilingData, extra::kTilingFields,
                                                   extra::kTilings,      extra::kMeasured,   extra::kGain};
  return is_among(name, kNames) || std::ranges::count(extra::kCommentary, name) != 0;
}

}  // namespace

std::vector<Column> csv_columns() {
  std::vector<Column> columns;
  for (const Column& column : record_columns()) {
    // The chip that was chosen stands for the one that was asked for.
    if (column.key == Key::soc) continue;
    Column& flat = columns.emplace_back(column);
    if (column.key) flat.path = column.last_name();
    if (column.cell) flat.get = column.cell;
  }
  std::stable_partition(columns.begin(), columns.end(),
                        [](const Column& column) { return column.key || column.path == "soc"; });
  return columns;
}

std::vector<Column> extra_columns(std::span<const Record> records) {
  std::vector<Column> columns;
  std::vector<std::string> keys;
  std::set<std::vector<std::string>> seen;
  for (const Record& record : records) collect_paths(record.extras, keys, seen, columns);
  return columns;
}

std::string compound_text(const Value& value) {
  const auto is_integer = [](const Value& item) { return item.kind() == Value::Kind::integer; };
  if (!value.is_list() || !std::ranges::all_of(value.items(), is_integer)) return to_json(value);
  return join(texts_of(value.items(), &Value::as_text), " ");
}

std::string csv_line(std::span<const std::string> cells, char separator) {
  std::string line;
  for (const std::string& cell : cells) {
    append_csv_text(line, cell);
    line += &cell == &cells.back() ? '\n' : separator;
  }
  return line;
}

RowFormat csv_rows(const std::vector<Column>& columns) {
  const std::vector<std::string> paths = texts_of(columns, &Column::path);
  return {[columns](std::string& out, const Record& record) { append_csv_row(out, columns, record); }, csv_line(paths)};
}

std::vector<Record> with_ranks(std::span<const Record> records) {
  std::vector<Record> rows;
  for (const Record& best : records) {
    // The user's own `rank`, such as that of a device, must not hide ours.
    const Value extras = disowned(best.extras, extra::kRank);
    rows.emplace_back(best).runners_up.clear();
    rows.back().extras = extras;
    rows.back().extras.add(extra::kRank, 1);
    for (size_t i = 0; i < best.runners_up.size(); ++i) {
      Record& row = rows.emplace_back(best.runners_up[i]);
      row.op = best.op;
      row.soc = best.soc;
      row.request = best.request;
      row.resolved = best.resolved;
      for (const auto& [name, value] : extras.members()) {
        // What was found of the best tiling does not hold for this one, but the user's own columns do.
        if (!is_of_one_tiling(name)) row.extras.add(name, value);
      }
      row.extras.add(extra::kRank, i + 2);
    }
  }
  return rows;
}

}  // namespace tilingcalc
