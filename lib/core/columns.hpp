// The one table of a record's values. A column is a dotted path, with a way to get the value and a way to set it.
// JSON, CSV, --fields, the readers, diff and the runner's pipe all go through it, so a new value is one row in
// columns.cpp.
#pragma once

#include <bitset>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tilingcalc/core/record.hpp"

namespace tilingcalc {

// The parts of a record, in their order. A runner-up has its own `answer`, and shares the parts before it.
enum class RecordPart : uint8_t { heading, request, outcome, answer, remarks };

struct Column {
  std::string path;
  // Gives null where the record has no such value.
  std::function<Value(const Record&)> get;
  // Takes what `get` or `cell` gave, or text that spells it, but not null. Throws InputError.
  std::function<void(Record&, const Value&)> set;
  // Replaces `get` in flat rows, for a value that is worded differently there.
  std::function<Value(const Record&)> cell;
  RecordPart part = RecordPart::answer;
  // The last name is a word that a user may have chosen too, so alone it is no sign that a file holds results.
  bool is_plain_word = false;
  // These are set where the value is just that key's or that field's, so that long tables can bypass `get` and `set`.
  std::optional<Key> key;
  std::optional<Field> field;

  // The path up to any dot, and after it.
  std::string_view first_name() const { return std::string_view(path).substr(0, path.find('.')); }
  std::string_view last_name() const { return std::string_view(path).substr(path.rfind('.') + 1); }
  bool is_grouped() const { return path.find('.') != std::string::npos; }
};

// Each bit stands for the column at that place in the table.
using ColumnSet = std::bitset<320>;

inline constexpr std::string_view kTimePath = "estimate.time_us";

// In the order of the JSON.
std::span<const Column> record_columns();
inline size_t index_of(const Column& column) { return &column - record_columns().data(); }

// Finds a path in any letter case, or gives null. Keys and fields are left to find_key and find_field.
const Column* column_at(std::string_view path);
// Finds the column that a bare `time_us` stands for, as --fields writes it. Among `names` that hold the whole path or
// its group, the bare name is the user's own, and the answer is null.
const Column* column_shortened_to(std::string_view name, std::span<const std::string> names = {});
// Tells whether the name, in any letter case, is an object in JSON and so begins dotted paths in CSV.
bool is_record_group(std::string_view name);

// Sets one field. The others stay unknown until they are set.
void set_field(Record& record, Field field, int64_t value);

// Three decimals, which for microseconds is more than any estimate is good for.
double rounded(double value);
// An integer where that is exact.
Value count_value(double count);

}  // namespace tilingcalc
