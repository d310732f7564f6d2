#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/input/op_descriptions.hpp"
#include "tilingcalc/input/python_literal.hpp"
#include "tilingcalc/input/readers.hpp"
#include "tilingcalc/input/requests/calls.hpp"

namespace tilingcalc {
namespace {

// A case calls an operator with inputs and outputs, or an aclnn function with one list of tensors.
constexpr std::array<std::string_view, 3> kOperatorColumns{"op_name", "input_shapes", "input_dtypes"};
constexpr std::array<std::string_view, 3> kAclnnColumns{"api_name", "tensor_view_shapes", "tensor_dtypes"};
constexpr std::array<std::pair<std::string_view, std::string_view>, 3> kAclnnTypes{
    {{"Mm", "MatMul"}, {"MatmulWeightNz", "MatMul"}, {"BatchMatMulWeightNz", "BatchMatMul"}}};
// The value of cubeMathType that asks for HF32.
constexpr int64_t kUseHf32 = 3;
constexpr std::array<std::string_view, 5> kCarried{"testcase_name", "dyn_tiling_key", "dyn_block_dim", "bin_tiling_key",
                                                   "bin_block_dim"};
constexpr std::array<std::string_view, 2> kTimes{"bin_perf_us", "dyn_perf_us"};
// After "input_" or "output_", each with its key in a description's tensor.
constexpr std::array<std::pair<const char*, const char*>, 4> kTensorColumns{
    {{"dtypes", "type"}, {"formats", "format"}, {"ori_shapes", "ori_shape"}, {"ori_formats", "ori_format"}}};

struct TestCase {
  const CsvReader& table;
  const CsvRow& row;

  std::string text(std::string_view name) const { return table.find(name) ? row.cells[*table.find(name)] : ""; }

  Value literal(std::string_view name) const {
    return text(name).empty() ? Value() : at_place(name, [&] { return parse_python_literal(text(name)); });
  }

  bool is_aclnn() const { return !table.find("op_name"); }

  std::string type() const {
    if (!is_aclnn()) return text("op_name");
    const std::string name(without_prefix(text("api_name"), "aclnn"));
    const auto* known = std::ranges::find_if(kAclnnTypes, [&](const auto& api) { return same_name(api.first, name); });
    return known != kAclnnTypes.end() ? std::string(known->second) : name;
  }

  bool is_enabled() const {
    return text("is_enabled").empty() || at_place("is_enabled", [&] { return parse_switch(text("is_enabled")); });
  }
};

// A lone value, or a tuple of one, serves every tensor.
Value item_for(const Value& cell, size_t index) {
  if (!cell.is_list()) return cell;
  if (cell.items().size() == 1) index = 0;
  return index < cell.items().size() ? cell.items()[index] : Value();
}

// Gives each shape's tensor, or a list of tensors for a tuple of shapes. `cells` are those of kTensorColumns.
Value tensors_of(const Value& shapes, const std::array<Value, kTensorColumns.size()>& cells) {
  Value tensors = Value::list();
  for (const Value& shape : shapes.items()) {
    std::array<Value, kTensorColumns.size()> own;
    for (size_t i = 0; i < own.size(); ++i) own[i] = item_for(cells[i], tensors.items().size());
    const bool is_tuple = !shape.items().empty() && shape.items().front().is_list();
    Value& tensor = tensors.push(is_tuple ? tensors_of(shape, own) : Value());
    if (is_tuple || shape.is_null()) continue;
    tensor.add("shape", shape);
    for (size_t i = 0; i < own.size(); ++i) tensor.add(kTensorColumns[i].second, own[i]);
  }
  return tensors;
}

Value ports_of(const TestCase& test, const std::string& prefix) {
  const std::string column = prefix + (test.is_aclnn() ? "view_shapes" : "shapes");
  const Value shapes = test.literal(column);
  if (!shapes.is_null() && !shapes.is_list()) throw InputError(column, "expected a tuple of shapes");
  expect_at_most(shapes.items().size(), limits::kObjectKeys, "tensors", column);
  std::array<Value, kTensorColumns.size()> cells;
  for (size_t i = 0; i < cells.size(); ++i) cells[i] = test.literal(prefix + kTensorColumns[i].first);
  return tensors_of(shapes, cells);
}

// Keys that start with `#` are the test kit's own.
Value attributes_of(const TestCase& test) {
  const Value given = test.literal("attributes");
  if (!given.is_null() && !given.is_object()) throw InputError("attributes", "expected a dictionary");
  Value kept = Value::object();
  for (const auto& [name, value] : given.members()) {
    if (name == "cubeMathType") {
      if (value == Value(kUseHf32) && test.text("tensor_dtypes").find("float32") != std::string::npos)
        kept.add("enable_hf32", true);
    } else if (!name.starts_with('#') && !value.is_null()) {
      kept.add(name, value);
    }
  }
  return kept;
}

// Without `output_tensor_indexes`, the last tensor is the output.
void add_aclnn_ports(const TestCase& test, Value& description) {
  const Value tensors = ports_of(test, "tensor_"), listed = test.literal("output_tensor_indexes");
  const int64_t count = std::ssize(tensors.items());
  std::vector<int64_t> indexes;
  for (const Value& index : listed.one_or_many()) {
    const int64_t signed_index = at_place(
        "output_tensor_indexes", [&] { return (index.is_null() ? Value(-1) : index).as_integer(-count, count - 1); });
    indexes.push_back((signed_index + count) % count);
  }
  Value inputs = Value::list(), outputs = Value::list();
  for (int64_t i = 0; i < count; ++i) (std::ranges::count(indexes, i) != 0 ? outputs : inputs).push(tensors.items()[i]);
  description.add("inputs", std::move(inputs));
  description.add("outputs", std::move(outputs));
}

OpDescription call_of(const TestCase& test) {
  Value description;
  description.add("op", test.type());
  if (test.is_aclnn()) {
    add_aclnn_ports(test, description);
  } else {
    description.add("inputs", ports_of(test, "input_"));
    description.add("outputs", ports_of(test, "output_"));
  }
  description.add("attrs", attributes_of(test));
  return descriptions_from(description, "").front().op;
}

// A case that did not run has a word where its time would be.
Value measured_time(const TestCase& test) {
  for (const std::string_view name : kTimes) {
    const std::string cell = test.text(name);
    if (cell.find_first_of("0123456789") == 0) return *test.table.measurement(cell);
  }
  return {};
}

void read_case(const TestCase& test, Reading& reading) {
  Case row{.line = test.row.line};
  for (const std::string_view name : kCarried) {
    if (test.table.find(name)) row.record.extras.add(std::string(name), test.text(name));
  }
  try {
    if (!test.row.error.empty()) throw InputError(test.row.error);
    if (!test.is_enabled()) return reading.skip("disabled");
    if (!is_wanted(test.type(), reading)) return reading.skip(test.type());
    if (test.table.find(kTimes)) row.record.extras.add(extra::kMeasured, measured_time(test));
    set_call(row, call_of(test), reading);
  } catch (const InputError& error) {
    row.refuse(error.what());
  }
  reading.take(std::move(row));
}

}  // namespace

bool is_test_kit_column(std::string_view name) {
  return is_among(name, {"testcase_name", "tensor_dtypes", "input_dtypes", "output_dtypes"});
}

void read_test_kit_table(CsvReader& table, Reading& reading) {
  const bool is_aclnn = !table.find(kOperatorColumns[0]) && table.find(kAclnnColumns);
  for (const std::string_view& name : is_aclnn ? kAclnnColumns : kOperatorColumns) {
    if (table.find(name)) continue;
    throw InputError(place_in(reading.source, table.header_line()),
                     fmt::format("a test-kit file needs the column {}", name));
  }
  for (CsvRow row; table.next(row);) read_case({table, row}, reading);
}

}  // namespace tilingcalc
