#include "tilingcalc/core/columns.hpp"

#include <fmt/core.h>

#include <cmath>

#include "tilingcalc/core/column_forms.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/finding_forms.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

constexpr int64_t kMostRecordedCores = 2048;

struct ColumnTable {
  std::vector<Column> columns;
  // The part that the next rows belong to.
  RecordPart part = RecordPart::heading;

  Column& add_custom(std::string path, decltype(Column::get) get, decltype(Column::set) set) {
    Column& column = columns.emplace_back(Column{std::move(path), std::move(get), std::move(set), {}, part});
    column.is_plain_word = column.path.find_first_of("._") == std::string::npos;
    return column;
  }

  template <typename Form = form::Plain, typename... Steps>
  Column& add(const std::string& path, Steps... steps) {
    return add_custom(
        path, [=](const Record& record) { return form::get_at<Form>(record, steps...); },
        [=](Record& record, const Value& value) { form::set_at<Form>(value, record, steps...); });
  }

  // A record is always written with this program's version, and one of up to `newest` can be read.
  Column& add_version(std::string path, int version, int64_t newest) {
    return add_custom(
        std::move(path), [=](const Record&) { return Value(version); },
        [=](Record&, const Value& value) {
          if (value.as_integer() <= newest) return;
          throw InputError(fmt::format("{} is from a later tilingcalc; this one reads {}", value.as_text(), newest));
        });
  }

  void add_key(Key key) {
    const auto set = [=](Record& record, const Value& value) { record.request.take(key, value); };
    const auto get = [=](const Record& record) { return record.request.value(key); };
    add_custom(fmt::format("request.{}", name_of(key)), get, set).key = key;
  }

  void add_field(Field field) {
    const auto set = [=](Record& record, const Value& value) {
      set_field(record, field, value.as_integer(INT32_MIN, INT32_MAX));
    };
    const auto get = [=](const Record& record) {
      return record.tiling && record.known.contains(field) ? Value((*record.tiling)[field]) : Value();
    };
    add_custom(fmt::format("tiling.{}", name_of(field)), get, set).field = field;
  }
};

// The rows of a group stand together.
std::vector<Column> make_record_columns() {
  using form::Count, form::IfKnown, form::Within;
  ColumnTable table;
  table.add_version("schema", kSchemaVersion, kSchemaVersion);
  table.add_version("tiler", kTilerRevision, INT64_MAX).is_plain_word = false;
  table.add("op", &Record::op);
  table.add("soc", &Record::soc).cell = [](const Record& record) {
    return Value(record.soc.empty() ? record.request.text(Key::soc) : record.soc);
  };

  table.part = RecordPart::request;
  for (const Key key : kKeys) {
    if (is_echoed(key)) table.add_key(key);
  }

  table.part = RecordPart::outcome;
  table.add<Within<1, kMostRecordedCores>>("resolved.cores", &Record::resolved, &Resolved::cores);
  for (const Buffer buffer : kBuffers) {
    table.add<Within<0, limits::kMaxSize>>(fmt::format("resolved.{}_size", name_of(buffer)), &Record::resolved,
                                           &Resolved::capacity, buffer);
  }
  table.add("status", &Record::status);

  table.part = RecordPart::answer;
  table.add("tiling_key", &Record::tiling_key);
  table.add("kernel", &Record::kernel);
  table.add("block_dim", &Record::block_dim);
  table.add("workspace_sizes", &Record::workspace_sizes);
  table.add("workspace_parts.system", &Record::workspace_parts, &WorkspaceParts::system).is_plain_word = true;
  table.add("workspace_parts.operator", &Record::workspace_parts, &WorkspaceParts::op).is_plain_word = true;
  table.add("workspace_parts.partial_sums", &Record::workspace_parts, &WorkspaceParts::partial_sums);
  table.add("workspace_parts.dequant_slots", &Record::workspace_parts, &WorkspaceParts::dequant_slots);
  for (const Field field : kFields) table.add_field(field);
  for (const Buffer buffer : kBuffers)
    table.add(fmt::format("buffer_use.{}", name_of(buffer)), &Record::buffer_use, buffer);
  table.add(std::string(kTimePath), &Record::estimate, &Estimate::time_us);
  table.add("estimate.bound", &Record::estimate, &Estimate::bound);
  for (const Pipe pipe : kPipes)
    table.add(fmt::format("estimate.{}_us", name_of(pipe)), &Record::estimate, &Estimate::pipe_us, pipe);
  table.add("estimate.startup_us", &Record::estimate, &Estimate::startup_us);
  table.add("estimate.reduction_us", &Record::estimate, &Estimate::reduction_us);
  table.add("estimate.cube_utilisation", &Record::estimate, &Estimate::cube_utilisation);
  table.add<Count>("estimate.bytes_moved", &Record::estimate, &Estimate::bytes_moved);
  table.add("estimate.calibrated", &Record::estimate, &Estimate::calibrated);
  table.add<IfKnown>("estimate.typical_error", &Record::estimate, &Estimate::typical_error);
  table.add("conventional", &Record::conventional);
  table.add("measured_tiling.median_us", &Record::measured, &Measured::time_us).is_plain_word = true;
  table.add("measured_tiling.runs", &Record::measured, &Measured::runs).is_plain_word = true;
  table.add<IfKnown>("measured_tiling.own_choice_us", &Record::measured, &Measured::own_choice_us).is_plain_word = true;
  table.add("piece_time_us", &Record::piece_time_us).is_plain_word = true;

  table.part = RecordPart::remarks;
  table.add_custom("findings", findings_value, read_findings).cell = [](const Record& record) {
    return Value(join(texts_of(record.findings, finding_text), form::kListSeparator));
  };
  table.add("notes", &Record::notes).cell = [](const Record& record) {
    return Value(join(record.notes, form::kListSeparator));
  };
  return std::move(table.columns);
}

bool has_own_spellings(const Column& column) { return column.key || column.field; }

}  // namespace

std::span<const Column> record_columns() {
  static const std::vector<Column> columns = make_record_columns();
  return columns;
}

const Column* column_at(std::string_view path) {
  for (const Column& column : record_columns()) {
    if (!has_own_spellings(column) && same_name(path, column.path)) return &column;
  }
  return nullptr;
}

const Column* column_shortened_to(std::string_view name, std::span<const std::string> names) {
  for (const Column& column : record_columns()) {
    if (has_own_spellings(column) || column.is_plain_word || !column.is_grouped()) continue;
    if (!same_name(name, column.last_name()) || find_key(name)) continue;
    return is_among(column.path, names) || is_among(column.first_name(), names) ? nullptr : &column;
  }
  return nullptr;
}

bool is_record_group(std::string_view name) {
  static const std::vector<std::string_view> groups = [] {
    std::vector<std::string_view> found;
    for (const Column& column : record_columns()) {
      if (column.is_grouped() && std::ranges::count(found, column.first_name()) == 0)
        found.push_back(column.first_name());
    }
    return found;
  }();
  return is_among(name, groups);
}

void set_field(Record& record, Field field, int64_t value) {
  if (!record.tiling) {
    record.tiling.emplace();
    record.known = {};
  }
  (*record.tiling)[field] = static_cast<int32_t>(value);
  record.known.insert(field);
}

double rounded(double value) { return std::round(value * 1000) / 1000; }

Value count_value(double count) {
  constexpr double kLargestExactInteger = 0x1p53;
  return std::abs(count) < kLargestExactInteger ? Value(std::llround(count)) : Value(count);
}

}  // namespace tilingcalc
