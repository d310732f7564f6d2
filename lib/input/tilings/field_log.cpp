#include "tilingcalc/input/tilings/field_log.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

constexpr std::string_view kInfoMarker = "matmultiling:", kPrintMarker = "tiling.";
constexpr size_t kMostProcesses = 1024;
constexpr size_t kLongestAssignment = 80;

// From "[INFO] ASCENDCKERNEL(10000,name):...".
std::string process_of(std::string_view line) {
  const size_t start = line.find('(') + 1, end = line.find_first_not_of("0123456789", start);
  return start != 0 && line.substr(std::min(end, line.size())).starts_with(',')
             ? std::string(line.substr(start, end - start))
             : "";
}

}  // namespace

bool FieldLog::read(const Line& line) {
  const std::string text = lower_case(line.text);
  bool any = false;
  for (const std::string_view marker : {kPrintMarker, kInfoMarker}) {
    for (size_t at = text.find(marker); at != std::string::npos; at = text.find(marker, at + 1)) {
      const std::string_view rest = std::string_view(line.text).substr(at + marker.size(), kLongestAssignment);
      const size_t equals = rest.find('=');
      if (equals == std::string_view::npos || rest.substr(equals).starts_with("==")) continue;
      const std::optional<Field> field = find_field(rest.substr(0, equals));
      if (!field) continue;
      const std::string_view value = trim(rest.substr(equals + 1));
      add(line, marker, *field, value.substr(0, value.find_first_of(" \t,;\"\x1b")));
      any = true;
    }
    if (any) break;
  }
  return any;
}

void FieldLog::add(const Line& line, std::string_view marker, Field field, std::string_view value) {
  if (by_process_.size() > kMostProcesses) finish();
  Open& open = by_process_[process_of(line.text)];
  const bool comes_first = marker == kInfoMarker && field == Field::M && open.seen != FieldSet{Field::usedCoreNum};
  if (open.seen.contains(field) || comes_first || marker != open.marker) {
    if (!open.seen.empty()) take_(std::move(open.entry));
    open = {{line.number}, marker};
  }
  open.seen.insert(field);
  if (open.entry.unreadable) return;
  try {
    set_field(open.entry.record, field, parse_integer(value, INT32_MIN, INT32_MAX));
  } catch (const InputError& error) {
    open.entry.line = line.number;
    mark_unreadable(open.entry, fmt::format("{}: {}", name_of(field), error.what()));
  }
}

void FieldLog::finish() {
  std::vector<TilingEntry> entries;
  entries.reserve(by_process_.size());
  for (auto& [process, open] : by_process_) entries.push_back(std::move(open.entry));
  by_process_.clear();
  std::ranges::sort(entries, {}, &TilingEntry::line);
  for (TilingEntry& entry : entries) take_(std::move(entry));
}

}  // namespace tilingcalc
