#include "tilingcalc/input/tilings/row.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/json.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/tilings/extras_tree.hpp"
#include "tilingcalc/input/tilings/locate.hpp"

namespace tilingcalc {
namespace {

constexpr int64_t kMostCores = 2048;

// A CSV joins a list's texts with " | ".
std::vector<Value> items_of(const Value& value) {
  if (value.is_list()) return value.items();
  std::vector<Value> items;
  const std::string text = value.as_text();
  for (size_t start = 0, end = 0; end != std::string::npos; start = end + 3) {
    end = text.find(" | ", start);
    items.emplace_back(text.substr(start, end - start));
  }
  return items;
}

// A data frame writes a column with gaps as doubles, which hold every number of up to 15 digits.
uint64_t unsigned_of(const Value& value) {
  constexpr size_t kExactDigits = 15;
  const std::string text = value.as_text();
  const size_t digits = text.size() - (text.ends_with(".0") ? 2 : 0);
  return digits <= kExactDigits ? Value(text.substr(0, digits)).as_unsigned() : value.as_unsigned();
}

Severity severity_of(std::string_view name) { return same_name(name, "error") ? Severity::error : Severity::warning; }

Finding finding_of(const Value& object) {
  const auto text = [&](std::string_view name) {
    return object.find(name) != nullptr ? object.find(name)->as_text() : "";
  };
  Finding finding{text("rule"), severity_of(text("severity")), text("message")};
  if (const Value* ways = object.find("nearest")) {
    for (const Value& way : ways->as_list()) {
      std::vector<Change>& changes = finding.nearest.emplace_back();
      for (size_t i = 0; i < way.keys().size(); ++i) {
        const Value& value = way.items()[i];
        const bool is_switch = value.kind() == Value::Kind::boolean;
        changes.push_back({way.keys()[i], is_switch ? (value.as_bool() ? "1" : "0") : value.as_text()});
        // What is read here is printed again, typed as its name says.
        if (const std::optional<Key> key = key_spelt(way.keys()[i])) {
          Request().parse(*key, changes.back().value);
        } else if (!value.is_null()) {
          value.as_integer();
        }
      }
    }
  }
  return finding;
}

// In a CSV each is "error [l1]: message". Anything else there is someone's remark.
void read_findings(const Value& value, Record& record) {
  for (const Value& item : items_of(value)) {
    if (item.is_object()) {
      record.findings.push_back(finding_of(item));
      continue;
    }
    const std::string text = item.as_text();
    const size_t open = text.find(" ["), close = text.find("]: ");
    if (open < close && close != std::string::npos) {
      record.findings.push_back(
          {text.substr(open + 2, close - open - 2), severity_of(text.substr(0, open)), text.substr(close + 3)});
    } else {
      record.notes.push_back(text);
    }
  }
}

std::vector<uint64_t> sizes_of(const Value& value) {
  std::vector<uint64_t> sizes;
  if (value.is_list()) {
    for (const Value& item : value.items()) sizes.push_back(unsigned_of(item));
    return sizes;
  }
  std::string text = value.as_text();
  std::ranges::replace_if(
      text, [](char c) { return std::string_view("[](),").find(c) != std::string_view::npos; }, ' ');
  for (const std::string_view word : split(text, ' ')) {
    if (!word.empty()) sizes.push_back(unsigned_of(word));
  }
  return sizes;
}

struct Row {
  TilingEntry& entry;
  ExtrasTree extras;
  Resolved resolved;
  size_t resolved_figures = 0;
  const Value* data = nullptr;
  bool is_ours = false;

  void read(const Slot& slot, const Value& value);
  void read_resolved(size_t index, const Value& value);
  WorkspaceParts& parts() {
    return entry.record.workspace_parts ? *entry.record.workspace_parts : entry.record.workspace_parts.emplace();
  }
};

void Row::read_resolved(size_t index, const Value& value) {
  ++resolved_figures;
  if (index == kBuffers.size()) {
    resolved.cores = value.as_integer(1, kMostCores);
  } else {
    resolved.capacity[kBuffers[index]] = value.as_integer(0, limits::kMaxSize);
  }
}

void Row::read(const Slot& slot, const Value& value) {
  Record& record = entry.record;
  switch (slot.kind) {
    case SlotKind::carried: return extras.add(slot.name, value);
    case SlotKind::key:
      record.request.parse(kKeys[slot.index], value.is_object() ? to_json(value) : value.as_text());
      return;
    case SlotKind::field: return set_field(record, kFields[slot.index], value.as_integer(INT32_MIN, INT32_MAX));
    case SlotKind::resolved: return read_resolved(slot.index, value);
    case SlotKind::figure:
      if (slot.name == "estimate.time_us") value.as_real();
      entry.figures.add(slot.name, value);
      return;
    case SlotKind::schema:
      if (value.as_integer() > kSchemaVersion) {
        throw InputError(
            fmt::format("{} is from a later tilingcalc; this one reads {}", value.as_text(), kSchemaVersion));
      }
      is_ours = true;
      return;
    case SlotKind::tiler: entry.tiler = value.as_integer(); return;
    case SlotKind::op: record.op = value.as_text(); return;
    case SlotKind::status:
      for (const Status status : kStatuses) {
        if (!same_name(value.as_text(), name_of(status))) continue;
        record.status = status;
        entry.has_status = true;
      }
      if (!entry.has_status) extras.add("input_status", value);
      return;
    case SlotKind::tiling_key: record.tiling_key = unsigned_of(value); return;
    case SlotKind::kernel: record.kernel = value.as_text(); return;
    case SlotKind::block_dim: record.block_dim = value.as_integer(0, UINT32_MAX); return;
    case SlotKind::workspace_sizes: record.workspace_sizes = sizes_of(value); return;
    case SlotKind::workspace_system: parts().system = unsigned_of(value); return;
    case SlotKind::workspace_operator: parts().op = unsigned_of(value); return;
    case SlotKind::findings: return read_findings(value, record);
    case SlotKind::notes:
      for (const Value& note : items_of(value)) record.notes.push_back(note.as_text());
      return;
    case SlotKind::tiling_data:
      if (data == nullptr) data = &value;
      return extras.add(slot.name, value);
  }
}

}  // namespace

void read_row(const Slots& slots, std::span<const Value> values, const Offset& offset, TilingEntry entry,
              const TakeEntry& take) {
  Row row{entry};
  std::string fault;
  for (size_t i = 0; i < values.size(); ++i) {
    const Slot& slot = slots.list[i];
    entry.has_findings = entry.has_findings || slot.kind == SlotKind::findings;
    if (values[i].is_null()) continue;
    try {
      row.read(slot, values[i]);
    } catch (const InputError& error) {
      if (fault.empty()) fault = fmt::format("{}: {}", printable(slot.name), error.what());
    }
  }
  Record& record = entry.record;
  record.soc = record.request.text(Key::soc);
  record.extras = row.extras.take();
  if (row.resolved_figures == kBuffers.size() + 1) record.resolved = row.resolved;
  entry.remarks = slots.remarks;
  if (!fault.empty() && record.status != Status::invalid) mark_unreadable(entry, fault);

  // Our own record of an operator has been searched already.
  const bool wants_search = offset.bytes || offset.all || !row.is_ours;
  if (entry.unreadable || record.tiling || row.data == nullptr || !wants_search) return take(std::move(entry));
  const Dump dump = decode_dump(row.data->kind() == Value::Kind::text ? row.data->as_text() : to_json(*row.data));
  locate_tilings(dump, offset, std::move(entry), take);
}

}  // namespace tilingcalc
