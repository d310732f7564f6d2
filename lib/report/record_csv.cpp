#include "tilingcalc/report/record_csv.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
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

// Whole numbers with spaces between them; anything else as JSON.
std::string compound_text(const Value& value) {
  const auto is_integer = [](const Value& item) { return item.kind() == Value::Kind::integer; };
  if (!value.is_list() || !std::ranges::all_of(value.items(), is_integer)) return to_json(value);
  std::string numbers;
  for (const Value& item : value.items()) numbers.append(numbers.empty() ? "" : " ").append(item.as_text());
  return numbers;
}

// A row is mostly short numbers, which cost several times less in a buffer of our own than appended one by one.
class RowWriter {
 public:
  explicit RowWriter(std::string& out) : out_(out) {}

  void key(const Request& request, Key key) {
    switch (const KeyInfo& info = info_of(key); info.kind) {
      case KeyKind::size:
      case KeyKind::bytes:
      case KeyKind::flag: return integer(request.get<uint32_t>(key));
      case KeyKind::dtype: return word(name_of(request.get<Dtype>(key)));
      case KeyKind::choice: return word(info.choices().values[request.get<size_t>(key)].name);
      default: return text(request.text(key));
    }
  }

  void value(const Value& value) {
    switch (value.kind()) {
      case Value::Kind::null: return;
      case Value::Kind::boolean: return integer(value.as_bool() ? 1 : 0);
      case Value::Kind::integer:
        return value.is_negative() ? integer(value.as_integer()) : integer(value.as_unsigned());
      case Value::Kind::real: return real(value);
      case Value::Kind::text: return text(value.as_text());
      default: return text(compound_text(value));
    }
  }

  template <typename Integer>
  void integer(Integer number) {
    if (static_cast<uint64_t>(number) < 10) {
      *end_++ = static_cast<char>('0' + number);
    } else {
      end_ = std::to_chars(end_, end_ + kLongestCell, number).ptr;
    }
  }

  void end_cell() {
    *end_++ = ',';
    if (end_ + 2 * kLongestCell > buffer_.data() + buffer_.size()) flush();
  }

  void end_row() {
    flush();
    out_.back() = '\n';
  }

 private:
  // Of those that go through the buffer: a number, or the name of a type or a choice.
  static constexpr size_t kLongestCell = 32;

  void word(std::string_view name) { end_ += name.copy(end_, kLongestCell); }

  // Estimates are whole thousandths, which need no search for the shortest digits.
  void real(const Value& value) {
    const double number = value.as_real();
    const int64_t thousandths = number > 0 && number < 1e11 ? std::llround(number * 1000) : 0;
    if (static_cast<double>(thousandths) / 1000 != number) return word(value.as_text());
    integer(thousandths / 1000);
    if (thousandths % 1000 != 0) *end_++ = '.';
    for (int64_t rest = thousandths % 1000; rest != 0; rest = rest % 100 * 10) integer(rest / 100);
  }

  void text(std::string_view cell) {
    if (cell.empty()) return;
    flush();
    append_csv_text(out_, cell);
  }

  void flush() {
    out_.append(buffer_.data(), end_ - buffer_.data());
    end_ = buffer_.data();
  }

  std::string& out_;
  std::array<char, 1024> buffer_;
  char* end_ = buffer_.data();
};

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
  for (size_t i = 0; i < rows.size(); ++i) rows[i].extras.add(extra::kRank, i + 1);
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
  for (size_t quote = 0; (quote = text.find('"')) != std::string_view::npos; text.remove_prefix(quote + 1)) {
    out.append(text.substr(0, quote + 1)) += '"';
  }
  out.append(text) += '"';
}

void append_csv_header(std::string& out, std::span<const Column> columns) {
  for (const Column& column : columns) {
    append_csv_text(out, column.path);
    out += &column == &columns.back() ? '\n' : ',';
  }
}

void append_csv_row(std::string& out, std::span<const Column> columns, const Record& record) {
  RowWriter row(out);
  for (const Column& column : columns) {
    if (column.key) {
      if (record.request.has(*column.key)) row.key(record.request, *column.key);
    } else if (column.field) {
      if (record.tiling && record.known.contains(*column.field)) row.integer((*record.tiling)[*column.field]);
    } else {
      row.value(column.read(record));
    }
    row.end_cell();
  }
  row.end_row();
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
