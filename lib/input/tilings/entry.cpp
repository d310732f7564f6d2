#include "tilingcalc/input/tilings/entry.hpp"

#include <algorithm>

#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/numbers.hpp"

namespace tilingcalc {

void TilingEntry::set(const Column& column, const Value& value) {
  column.set(record, value);
  given.set(index_of(column));
}

bool TilingEntry::has_status() const {
  static const Column& status = *column_at("status");
  return gives(status);
}

bool TilingEntry::has_answer() const {
  return record.tiling || std::ranges::any_of(record_columns(), [&](const Column& column) {
           return column.part == RecordPart::answer && gives(column);
         });
}

Offset parse_offset(std::string_view text) {
  if (same_name(text, "all")) return {.all = true};
  const bool in_bytes = text.ends_with('B') || text.ends_with('b');
  return {parse_integer(text.substr(0, text.size() - (in_bytes ? 1 : 0)), 0, limits::kFileBytes) * (in_bytes ? 1 : 4)};
}

void mark_unreadable(TilingEntry& entry, std::string why) {
  entry.unreadable = true;
  entry.record.status = Status::invalid;
  entry.record.tiling.reset();
  entry.record.findings = {{std::string(kInputRule), Severity::error, std::move(why)}};
}

TilingEntry unreadable_entry(int64_t line, std::string why) {
  TilingEntry entry{line};
  mark_unreadable(entry, std::move(why));
  return entry;
}

}  // namespace tilingcalc
