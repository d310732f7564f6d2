#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/input/op_descriptions.hpp"
#include "tilingcalc/input/python_literal.hpp"
#include "tilingcalc/input/requests/calls.hpp"
#include "tilingcalc/input/requests/tables.hpp"

namespace tilingcalc {
namespace {

constexpr std::array<std::string_view, 3> kRequired{"op_name", "input_shapes", "input_dtypes"};
constexpr std::array<std::string_view, 5> kCarried{"testcase_name", "dyn_tiling_key", "dyn_block_dim", "bin_tiling_key",
                                                   "bin_block_dim"};
constexpr std::array<std::string_view, 2> kTimes{"bin_perf_us", "dyn_perf_us"};
// After "input_" or "output_", each with its key in a description's tensor.
constexpr std::array<std::pair<const char*, const char*>, 4> kTensorColumns{
    {{"dtypes", "type"}, {"formats", "format"}, {"ori_shapes", "ori_shape"}, {"ori_formats", "ori_format"}}};

struct TestCase {
  const CsvReader& table;
  const CsvRow& row;

  const std::string* find(std::string_view name) const {
    const std::optional<size_t> column = find_column(table, {&name, 1});
    return column ? &row.cells[*column] : nullptr;
  }

  std::string text(std::string_view name) const { return find(name) != nullptr ? *find(name) : ""; }

  Value literal(std::string_view name) const try {
    return text(name).empty() ? Value() : parse_python_literal(text(name));
  } catch (const InputError& error) {
    throw InputError(name, error.what());
  }

  bool is_enabled() const try {
    return text("is_enabled").empty() || parse_switch(text("is_enabled"));
  } catch (const InputError& error) {
    throw InputError("is_enabled", error.what());
  }
};

// A lone value, or a tuple of one, serves every tensor.
Value item_for(const Value& cell, size_t index) {
  if (!cell.is_list()) return cell;
  if (cell.items().size() == 1) index = 0;
  return index < cell.items().size() ? cell.items()[index] : Value();
}

// One tensor's description, or a list of them for a tuple of shapes.
Value tensor_of(const Value& shape, const std::array<Value, kTensorColumns.size()>& members) {
  Value tensor;
  if (shape.is_null()) return tensor;
  if (shape.items().empty() || !shape.items().front().is_list()) {
    tensor.add("shape", shape);
    for (size_t i = 0; i < members.size(); ++i) tensor.add(kTensorColumns[i].second, members[i]);
    return tensor;
  }
  for (size_t index = 0; index < shape.items().size(); ++index) {
    auto own = members;
    for (Value& member : own) member = item_for(member, index);
    tensor.push(tensor_of(shape.items()[index], own));
  }
  return tensor;
}

Value ports_of(const TestCase& test, const std::string& prefix) {
  const Value shapes = test.literal(prefix + "shapes");
  if (!shapes.is_null() && !shapes.is_list()) throw InputError(prefix + "shapes", "expected a tuple of shapes");
  if (shapes.items().size() > limits::kObjectKeys) {
    throw InputError(prefix + "shapes", fmt::format("more than {} tensors", limits::kObjectKeys));
  }
  std::array<Value, kTensorColumns.size()> cells, members;
  for (size_t i = 0; i < cells.size(); ++i) cells[i] = test.literal(prefix + kTensorColumns[i].first);
  Value ports = Value::list();
  for (size_t index = 0; index < shapes.items().size(); ++index) {
    for (size_t i = 0; i < cells.size(); ++i) members[i] = item_for(cells[i], index);
    ports.push(tensor_of(shapes.items()[index], members));
  }
  return ports;
}

// Keys that start with `#` are the test kit's own.
Value attributes_of(const TestCase& test) {
  const Value given = test.literal("attributes");
  if (!given.is_null() && !given.is_object()) throw InputError("attributes", "expected a dictionary");
  Value kept = Value::object();
  for (size_t i = 0; i < given.keys().size(); ++i) {
    if (!given.keys()[i].starts_with('#') && !given.items()[i].is_null()) kept.add(given.keys()[i], given.items()[i]);
  }
  return kept;
}

OpDescription call_of(const TestCase& test) {
  Value description;
  description.add("op", test.text("op_name"));
  description.add("inputs", ports_of(test, "input_"));
  description.add("outputs", ports_of(test, "output_"));
  description.add("attrs", attributes_of(test));
  return descriptions_from(description, "").front().op;
}

// A case that did not run has a word where its time would be.
Value measured_time(const TestCase& test) {
  for (const std::string_view name : kTimes) {
    const std::string cell = test.text(name);
    if (cell.find_first_of("0123456789") == 0) return *parse_measurement(test.table, cell);
  }
  return {};
}

void read_case(const TestCase& test, RequestReading& reading) {
  RequestRow row{.line = test.row.line};
  for (const std::string_view name : kCarried) {
    if (const std::string* cell = test.find(name)) row.carried.add(std::string(name), *cell);
  }
  try {
    if (!test.is_enabled()) return reading.skip("disabled");
    if (!is_wanted(test.text("op_name"), reading)) return reading.skip(test.text("op_name"));
    if (find_column(test.table, kTimes)) row.carried.add(extra::kMeasured, measured_time(test));
    set_call(row, call_of(test), reading);
  } catch (const DescriptionError& error) {
    row.error = error.cause;
  } catch (const InputError& error) {
    row.error = error.what();
  }
  reading.take(std::move(row));
}

}  // namespace

bool is_test_kit_column(std::string_view name) {
  return same_name(name, "testcase_name") || same_name(name, "input_dtypes") || same_name(name, "output_dtypes");
}

void read_test_kit_table(CsvReader& table, RequestReading& reading) {
  for (const std::string_view& name : kRequired) {
    if (find_column(table, {&name, 1})) continue;
    throw InputError(place_in(reading.source, table.header_line()),
                     fmt::format("a test-kit file needs the column {}", name));
  }
  for_each_row(
      table,
      [&](const CsvRow& row) {
        read_case({table, row}, reading);
      },
      reading.take);
}

}  // namespace tilingcalc
