#include "tilingcalc/report/formats.hpp"

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/hex.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/report/cann_program.hpp"
#include "tilingcalc/report/record_cpp.hpp"
#include "tilingcalc/report/record_csv.hpp"
#include "tilingcalc/report/record_stream.hpp"
#include "tilingcalc/report/record_table.hpp"

namespace tilingcalc {
namespace {

using Records = std::span<const Record>;

std::string as_table(Records records, Style style) {
  std::string text;
  for (const Record& record : records) text += (text.empty() ? "" : "\n") + record_table(record, style);
  return text;
}

std::string all_rows(RowFormat format, Records records) {
  RecordStream stream(std::move(format));
  const std::string rows = stream.next(records);
  return rows + stream.end();
}

std::string as_json(Records records, Style /*style*/) {
  return all_rows(json_rows(records.size() == 1 ? JsonLayout::indented_object : JsonLayout::indented_list), records);
}

std::string as_json_lines(Records records, Style /*style*/) { return all_rows(json_rows(JsonLayout::lines), records); }

std::string as_csv(Records records, Style /*style*/) {
  std::vector<Record> ranked;
  if (std::ranges::any_of(records, [](const Record& record) { return !record.runners_up.empty(); })) {
    ranked = with_ranks(records);
    records = ranked;
  }
  std::vector<Column> columns = csv_columns();
  std::ranges::move(extra_columns(records), std::back_inserter(columns));
  return all_rows(csv_rows(std::move(columns)), records);
}

// An author's operator has its own struct, which is what its kernel takes. The tiling that was reviewed may have been
// edited, so it is written over its place there.
std::string bytes_of(const Record& record) {
  const Value* data = record.extras.find(extra::kTilingData);
  if (data != nullptr && !record.tiling) return from_hex(data->as_text());
  if (!record.tiling || record.known != kAllFields) throw InputError("-o bin needs a tiling with all of its fields");
  const Value* offset = record.extras.find(extra::kTilingOffset);
  if (data == nullptr || offset == nullptr) return to_bytes(*record.tiling);
  std::string bytes = from_hex(data->as_text());
  const uint64_t start = offset->as_unsigned();
  if (start > bytes.size() || bytes.size() - start < kTilingBytes)
    throw InputError("tiling_offset is outside the tiling data");
  return bytes.replace(start, kTilingBytes, to_bytes(*record.tiling));
}

// It is all or nothing, since a gap would hand the next operator's bytes to the wrong kernel.
std::string as_bytes(Records records, Style /*style*/) {
  std::string bytes;
  for (const Record& record : records) {
    if (record.status != Status::ok) return "";
    bytes += bytes_of(record);
  }
  return bytes;
}

std::string as_cpp(Records records, Style /*style*/) {
  std::string text;
  for (size_t i = 0; i < records.size(); ++i) {
    if (records[i].status != Status::ok) return "";
    text += "\n" + record_cpp(records[i], records.size() == 1 ? "kTiling" : "kTiling" + std::to_string(i));
  }
  return std::string(kCppInclude) + text;
}

struct RecordFormat {
  std::string_view name;
  std::string (*render)(Records, Style);
};

constexpr std::array kFormats{
    RecordFormat{"table", as_table}, RecordFormat{"json", as_json}, RecordFormat{"jsonl", as_json_lines},
    RecordFormat{"csv", as_csv},     RecordFormat{"bin", as_bytes}, RecordFormat{"cpp", as_cpp},
};

}  // namespace

std::vector<std::string> record_formats() {
  std::vector<std::string> names;
  names.reserve(kFormats.size());
  for (const RecordFormat& format : kFormats) names.emplace_back(format.name);
  return names;
}

std::vector<std::string> with_cann_format(std::vector<std::string> formats) {
  formats.emplace_back(kCannFormat);
  return formats;
}

std::string render_records(Records records, std::string_view format, Style style) {
  if (format == kCannFormat) return all_rows(cann_program_rows(), records);
  const auto* found = std::ranges::find(kFormats, format, &RecordFormat::name);
  if (found == kFormats.end()) throw InputError(unknown_name("output format", format, record_formats()));
  return found->render(records, style);
}

}  // namespace tilingcalc
