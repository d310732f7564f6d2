#include "tilingcalc/input/tilings/entry.hpp"

#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/numbers.hpp"

namespace tilingcalc {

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

void set_field(Record& record, Field field, int64_t value) {
  if (!record.tiling) {
    record.tiling.emplace();
    record.known = {};
  }
  (*record.tiling)[field] = static_cast<int32_t>(value);
  record.known.insert(field);
}

}  // namespace tilingcalc
