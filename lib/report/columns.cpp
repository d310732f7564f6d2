#include "tilingcalc/report/columns.hpp"

#include <cmath>
#include <vector>

namespace tilingcalc {
namespace {

constexpr double kLargestExactInteger = 0x1p53;

class ColumnList {
 public:
  template <typename Read>
  void add(std::string path, Read read) {
    columns.push_back({std::move(path), read, follows_tiling});
  }

  // A value inside an optional member.
  template <typename Part, typename Read>
  void add(std::string path, std::optional<Part> Record::*part, Read read) {
    add(std::move(path),
        [=](const Record& record) { return record.*part ? Value(std::invoke(read, *(record.*part))) : Value(); });
  }

  std::vector<Column> columns;
  bool follows_tiling = false;
};

void add_estimate(ColumnList& list) {
  const auto add_real = [&](const std::string& name, double Estimate::*member) {
    list.add("estimate." + name, &Record::estimate,
             [=](const Estimate& estimate) { return rounded(estimate.*member); });
  };
  add_real("time_us", &Estimate::time_us);
  list.add("estimate.bound", &Record::estimate, [](const Estimate& estimate) { return name_of(estimate.bound); });
  for (const Pipe pipe : kPipes) {
    list.add("estimate." + std::string(name_of(pipe)) + "_us", &Record::estimate,
             [=](const Estimate& estimate) { return rounded(estimate.pipe_us[pipe]); });
  }
  add_real("startup_us", &Estimate::startup_us);
  add_real("reduction_us", &Estimate::reduction_us);
  add_real("cube_utilisation", &Estimate::cube_utilisation);
  list.add("estimate.bytes_moved", &Record::estimate,
           [](const Estimate& estimate) { return count_value(estimate.bytes_moved); });
  list.add("estimate.calibrated", &Record::estimate, &Estimate::calibrated);
}

std::vector<Column> make_columns() {
  ColumnList list;
  list.add("resolved.cores", &Record::resolved, &Resolved::cores);
  for (const Buffer buffer : kBuffers) {
    list.add("resolved." + std::string(name_of(buffer)) + "_size", &Record::resolved,
             [=](const Resolved& resolved) { return resolved.capacity[buffer]; });
  }
  list.add("status", [](const Record& record) { return Value(name_of(record.status)); });

  list.follows_tiling = true;
  list.add("tiling_key", &Record::tiling_key, std::identity());
  list.add("kernel", [](const Record& record) { return record.kernel.empty() ? Value() : Value(record.kernel); });
  list.add("block_dim", &Record::block_dim, std::identity());
  list.add("workspace_sizes", &Record::workspace_sizes, Value::list_of<std::vector<uint64_t>>);
  list.add("workspace_parts.system", &Record::workspace_parts, &WorkspaceParts::system);
  list.add("workspace_parts.operator", &Record::workspace_parts, &WorkspaceParts::op);
  for (const Field field : kFields) {
    list.add("tiling." + std::string(name_of(field)), [=](const Record& record) {
      return record.tiling && record.known.contains(field) ? Value((*record.tiling)[field]) : Value();
    });
    list.columns.back().field = field;
  }
  for (const Buffer buffer : kBuffers) {
    list.add("buffer_use." + std::string(name_of(buffer)), &Record::buffer_use,
             [=](const BufferBytes& use) { return use[buffer]; });
  }
  add_estimate(list);
  return std::move(list.columns);
}

}  // namespace

std::span<const Column> result_columns() {
  static const std::vector<Column> columns = make_columns();
  return columns;
}

double rounded(double value) { return std::round(value * 1000) / 1000; }

Value count_value(double count) {
  return std::abs(count) < kLargestExactInteger ? Value(std::llround(count)) : Value(count);
}

}  // namespace tilingcalc
