#include "tilingcalc/report/formats.hpp"

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/hex.hpp"
#include "tilingcalc/report/record_cpp.hpp"
#include "tilingcalc/report/record_json.hpp"
#include "tilingcalc/report/record_table.hpp"
#include "tilingcalc/report/sweep/layout.hpp"

namespace tilingcalc {
namespace {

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

}  // namespace

std::string render_records(std::span<const Record> records, std::string_view format, Style style) {
  if (format == "json") return json_rows({.is_list = records.size() != 1, .is_indented = true}).whole(records);
  if (format == "jsonl" || format == "csv" || format == "cann") {
    const bool is_ranked = std::ranges::any_of(records, [](const Record& each) { return !each.runners_up.empty(); });
    return row_format({.format = std::string(format), .has_runners_up = is_ranked}, records).whole(records);
  }
  if (format == "table") {
    const auto append_table = [=](std::string& out, const Record& record) { out += record_table(record, style); };
    return RowFormat{.append_row = append_table, .between_rows = "\n"}.whole(records);
  }
  // Code and bytes are all or nothing, since a gap would hand the next operator's tiling to the wrong kernel.
  if (std::ranges::any_of(records, [](const Record& record) { return record.status != Status::ok; })) return "";
  if (format == "cpp") return cpp_constants(records);
  std::string bytes;
  for (const Record& record : records) bytes += bytes_of(record);
  return bytes;
}

}  // namespace tilingcalc
