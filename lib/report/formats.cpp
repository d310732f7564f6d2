#include "tilingcalc/report/formats.hpp"

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/hex.hpp"
#include "tilingcalc/core/json.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/report/record_cpp.hpp"
#include "tilingcalc/report/record_csv.hpp"
#include "tilingcalc/report/record_json.hpp"
#include "tilingcalc/report/record_table.hpp"

namespace tilingcalc {
namespace {

using Records = std::span<const Record>;

std::string as_table(Records records, Style style) {
  std::string text;
  for (const Record& record : records) text += (text.empty() ? "" : "\n") + record_table(record, style);
  return text;
}

std::string as_json(Records records, Style /*style*/) {
  if (records.size() == 1) return to_json(to_value(records.front()), 2) + "\n";
  std::string text = "[";
  for (const Record& record : records) text += (text.size() == 1 ? "\n" : ",\n") + to_json(to_value(record), 2);
  return text + "\n]\n";
}

std::string as_json_lines(Records records, Style /*style*/) {
  std::string text;
  for (const Record& record : records) text += to_json(to_value(record)) + "\n";
  return text;
}

std::string as_csv(Records records, Style /*style*/) { return records_csv(records); }

// All or nothing: a gap would hand the next operator's bytes to the wrong kernel.
std::string as_bytes(Records records, Style /*style*/) {
  std::string bytes;
  for (const Record& record : records) {
    if (record.status != Status::ok) return "";
    // An author's operator has its own struct, which is what its kernel takes.
    if (const Value* data = record.extras.find(extra::kTilingData)) {
      bytes += from_hex(data->as_text());
      continue;
    }
    if (!record.tiling || record.known != kAllFields) throw InputError("-o bin needs a tiling with all of its fields");
    bytes += to_bytes(*record.tiling);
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

std::string render_records(Records records, std::string_view format, Style style) {
  const auto* found = std::ranges::find(kFormats, format, &RecordFormat::name);
  if (found == kFormats.end()) throw InputError(unknown_name("output format", format, record_formats()));
  return found->render(records, style);
}

}  // namespace tilingcalc
