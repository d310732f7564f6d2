#include "tilingcalc/report/record_csv.hpp"

#include <algorithm>
#include <charconv>
#include <set>

#include "tilingcalc/core/json.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/report/wording.hpp"

namespace tilingcalc {
namespace {

constexpr std::string_view kListSeparator = " | ";

bool looks_like_formula(std::string_view text) {
  if (text.empty() || std::string_view("=+-@\t\r").find(text.front()) == std::string_view::npos) return false;
  double number = 0;
  const bool is_number =
      text.size() > 1 && text[1] <= '9' && std::from_chars(text.begin(), text.end(), number).ptr == text.end();
  return !is_number;
}

template <typename Integer>
void append_integer(std::string& out, Integer number) {
  if (number >= 0 && number <= 9) return out.push_back(static_cast<char>('0' + number));
  std::array<char, 20> digits;
  out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr - digits.data());
}

void append_key(std::string& out, const Request& request, Key key) {
  switch (const KeyInfo& info = info_of(key); info.kind) {
    case KeyKind::size:
    case KeyKind::bytes:
    case KeyKind::flag: return append_integer(out, request.get<int32_t>(key));
    case KeyKind::dtype: out += name_of(request.get<Dtype>(key)); return;
    case KeyKind::choice: out += info.choices().values[request.get<size_t>(key)].name; return;
    default: return append_csv_text(out, request.text(key));
  }
}

void append_value(std::string& out, const Value& value) {
  const auto is_integer = [](const Value& item) { return item.kind() == Value::Kind::integer; };
  switch (value.kind()) {
    case Value::Kind::null: return;
    case Value::Kind::boolean: out += value.as_bool() ? '1' : '0'; return;
    case Value::Kind::integer:
    case Value::Kind::real: out += value.as_text(); return;
    case Value::Kind::text: return append_csv_text(out, value.as_text());
    default: break;
  }
  if (!value.is_list() || !std::ranges::all_of(value.items(), is_integer)) return append_csv_text(out, to_json(value));
  std::string numbers;
  for (const Value& item : value.items()) numbers.append(numbers.empty() ? "" : " ").append(item.as_text());
  append_csv_text(out, numbers);
}

void collect_paths(const Value& object, std::vector<std::string>& keys, std::set<std::vector<std::string>>& seen,
                   std::vector<Column>& columns) {
  for (size_t i = 0; i < object.keys().size(); ++i) {
    keys.push_back(object.keys()[i]);
    if (object.items()[i].is_object()) {
      collect_paths(object.items()[i], keys, seen, columns);
    } else if (seen.insert(keys).second) {
      columns.push_back({join(keys, "."), [keys](const Record& record) {
                           const Value* value = &record.extras;
                           for (const std::string& key : keys) value = value != nullptr ? value->find(key) : nullptr;
                           return value != nullptr ? *value : Value();
                         }});
    }
    keys.pop_back();
  }
}

std::vector<Record> ranked_rows(const Record& best) {
  std::vector<Record> rows{best};
  for (Record row : best.runners_up) {
    row.op = best.op;
    row.soc = best.soc;
    row.request = best.request;
    row.resolved = best.resolved;
    rows.push_back(std::move(row));
  }
  for (size_t i = 0; i < rows.size(); ++i) rows[i].extras.add("rank", i + 1);
  return rows;
}

}  // namespace

std::vector<Column> csv_columns() {
  std::vector<Column> columns{{"soc", [](const Record& record) {
                                 return Value(record.soc.empty() ? record.request.text(Key::soc) : record.soc);
                               }}};
  for (const Key key : kKeys) {
    if (!is_echoed(key) || key == Key::soc) continue;
    columns.push_back({.path = std::string(name_of(key)),
                       .read = [key](const Record& record) { return record.request.value(key); },
                       .key = key});
  }
  columns.push_back({"schema", [](const Record&) { return Value(kSchemaVersion); }});
  columns.push_back({"tiler", [](const Record&) { return Value(kTilerRevision); }});
  columns.push_back({"op", [](const Record& record) { return Value(record.op); }});
  columns.insert(columns.end(), result_columns().begin(), result_columns().end());
  // Last, since they alone hold commas: `cut -d,` reaches every column before them.
  columns.push_back({"findings", [](const Record& record) {
                       std::vector<std::string> texts;
                       texts.reserve(record.findings.size());
                       for (const Finding& finding : record.findings) texts.push_back(finding_text(finding));
                       return Value(join(texts, kListSeparator));
                     }});
  columns.push_back({"notes", [](const Record& record) { return Value(join(record.notes, kListSeparator)); }});
  return columns;
}

std::vector<Column> extra_columns(std::span<const Record> records) {
  std::vector<Column> columns;
  std::vector<std::string> keys;
  std::set<std::vector<std::string>> seen;
  for (const Record& record : records) collect_paths(record.extras, keys, seen, columns);
  return columns;
}

void append_csv_text(std::string& out, std::string_view text) {
  // A semicolon or a tab parts cells in some locales' spreadsheets.
  const bool needs_quotes =
      std::ranges::any_of(text, [](char c) { return c == ',' || c == ';' || c == '"' || (c >= 0 && c < ' '); });
  if (needs_quotes) out += '"';
  if (looks_like_formula(text)) out += '\'';
  if (!needs_quotes) {
    out += text;
    return;
  }
  for (const char c : text) out.append(c == '"' ? 2 : 1, c);
  out += '"';
}

void append_csv_header(std::string& out, std::span<const Column> columns) {
  for (const Column& column : columns) {
    append_csv_text(out, column.path);
    out += &column == &columns.back() ? '\n' : ',';
  }
}

void append_csv_row(std::string& out, std::span<const Column> columns, const Record& record) {
  for (const Column& column : columns) {
    if (column.key) {
      if (record.request.has(*column.key)) append_key(out, record.request, *column.key);
    } else if (column.field) {
      if (record.tiling && record.known.contains(*column.field)) append_integer(out, (*record.tiling)[*column.field]);
    } else {
      append_value(out, column.read(record));
    }
    out += ',';
  }
  out.back() = '\n';
}

std::string records_csv(std::span<const Record> records) {
  std::vector<Record> ranked;
  if (std::ranges::any_of(records, [](const Record& record) { return !record.runners_up.empty(); })) {
    for (const Record& record : records) std::ranges::move(ranked_rows(record), std::back_inserter(ranked));
    records = ranked;
  }
  std::vector<Column> columns = csv_columns();
  std::ranges::move(extra_columns(records), std::back_inserter(columns));
  std::string out;
  append_csv_header(out, columns);
  for (const Record& record : records) append_csv_row(out, columns, record);
  return out;
}

}  // namespace tilingcalc
