#include "tilingcalc/input/rows/slots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/record_keys.hpp"
#include "tilingcalc/core/spellings.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

constexpr auto kLikelyKeys = std::to_array<std::pair<std::string_view, Key>>(
    {{"type", Key::dtype}, {"device", Key::soc}, {"npu", Key::soc}, {"hardware", Key::soc}, {"target", Key::soc}});

// Commands add these to a record, and no user would give a column such a name.
constexpr std::array kResultExtras{kRunnersUp,      extra::kTilingFields, extra::kTilingData,   extra::kVerify,
                                   extra::kTiledBy, extra::kGain,         extra::kColdEstimate, extra::kMemoryFloor};

bool is_under(std::string_view name, std::string_view group) {
  const size_t dot = name.find('.');
  return dot != std::string_view::npos && same_name(name.substr(0, dot), group);
}

Slot slot_by_own_name(std::string_view name) {
  if (const std::optional<Key> key = find_key(name)) return {SlotKind::key, static_cast<size_t>(*key)};
  if (const std::optional<Field> field = find_field(name)) return {SlotKind::field, static_cast<size_t>(*field)};
  if (const Column* column = column_at(name)) return {SlotKind::column, index_of(*column)};
  return {same_name(name, extra::kTilingData) ? SlotKind::tiling_data : SlotKind::carried};
}

// Another spelling of a key never counts in a result, which was made without it.
Slot slot_of(std::string_view name, std::span<const std::string> names = {}, bool is_ours = false) {
  Slot slot = slot_by_own_name(name);
  if (slot.kind == SlotKind::carried) {
    const auto* likely = std::ranges::find_if(kLikelyKeys, [&](const auto& row) { return same_name(name, row.first); });
    slot = likely != kLikelyKeys.end() ? Slot{SlotKind::likely_key, static_cast<size_t>(likely->second)}
                                       : slot_by_own_name(own_spelling(without_prefix(name, "request.")));
    const auto is_same_key = [&](const std::string& other) { return find_key(other) == kKeys[slot.index]; };
    const bool is_key = slot.kind == SlotKind::key || slot.kind == SlotKind::likely_key;
    if (is_key && std::ranges::any_of(names, is_same_key)) slot.kind = SlotKind::likely_key;
    if (is_key && is_ours) slot = {};
  }
  slot.name = name;
  return slot;
}

// As in --fields, a last name stands for a value unless the whole path is there too.
void settle_short_names(std::span<const std::string> names, std::vector<Slot>& slots) {
  for (Slot& slot : slots) {
    const std::optional<Field> named = slot.name.size() > 1 ? field_named(slot.name) : std::nullopt;
    if (named && name_of(*named) == slot.name && std::ranges::count(names, "tiling." + slot.name) != 0) {
      slot.kind = SlotKind::carried;
    } else if (const Column* found = slot.kind == SlotKind::carried ? column_shortened_to(slot.name, names) : nullptr) {
      slot = {SlotKind::shortened, index_of(*found), slot.name};
    }
  }
}

bool has_slot(const std::vector<Slot>& slots, SlotKind kind, auto index) {
  return std::ranges::any_of(
      slots, [&](const Slot& slot) { return slot.kind == kind && slot.index == static_cast<size_t>(index); });
}

// slot_of() has made a key of every name that could be either. Among requests, `base_m` is always the pin.
void find_fields_among_keys(std::vector<Slot>& slots, bool seeks_requests) {
  const bool has_k = has_slot(slots, SlotKind::key, Key::k), has_ka = has_slot(slots, SlotKind::field, Field::Ka);
  const bool has_bare_fields = std::ranges::any_of(
      slots, [](const Slot& slot) { return slot.kind == SlotKind::field && !is_under(slot.name, "tiling"); });
  for (const Field wanted : kFields) {
    if (has_slot(slots, SlotKind::field, wanted)) continue;
    std::vector<Slot*> fitting;
    for (Slot& slot : slots) {
      if (slot.kind == SlotKind::key && same_name(slot.name, name_of(wanted))) fitting.push_back(&slot);
    }
    if (fitting.empty()) continue;
    const auto likeness = [&](const Slot* slot) {
      return std::pair(slot->name == name_of(wanted), slot->name.size() == name_of(wanted).size());
    };
    Slot& best = **std::max_element(fitting.rbegin(), fitting.rend(),
                                    [&](auto* a, auto* b) { return likeness(a) < likeness(b); });
    const bool is_size = wanted == Field::M || wanted == Field::N;
    const bool is_field = is_size ? !seeks_requests && !has_k && (has_ka || likeness(&best).first)
                                  : (has_bare_fields && !seeks_requests) || likeness(&best).second;
    if (is_field || fitting.size() > 1) best = {SlotKind::field, static_cast<size_t>(wanted), best.name};
  }
}

// A record has the chip that was asked for, which may be a family, and the part that was chosen.
void choose_between_chips(std::vector<Slot>& slots, bool seeks_requests) {
  const auto asked = std::ranges::find(slots, "request.soc", &Slot::name),
             chosen = std::ranges::find(slots, "soc", &Slot::name);
  if (asked != slots.end() && chosen != slots.end()) (seeks_requests ? chosen : asked)->kind = SlotKind::spare_key;
}

// Tells whether only a result of ours has such a name.
bool is_surely_result(const Slot& slot) {
  const std::string_view first = std::string_view(slot.name).substr(0, slot.name.find('.'));
  if (slot.kind == SlotKind::key || slot.kind == SlotKind::field) return slot.kind == SlotKind::field;
  if (is_record_group(first)) return !same_name(first, "request");
  const Column* column = column_at(first);
  return (column != nullptr && !column->is_plain_word) || is_among(first, kResultExtras);
}

// The record has such a name too, but a user may well have chosen it.
bool is_plain_record_name(std::string_view name) {
  return column_at(name) != nullptr || is_record_group(name) || same_name(name, extra::kLine);
}

// Results give way to new ones. A plain word such as `status` is a result only beside one that surely is.
void set_results_aside(Slots& slots) {
  for (const auto& [field, key] : kFieldsOfRequest) {
    for (Slot& slot : slots.list) {
      if (slot.kind == SlotKind::field && kFields[slot.index] == field && !has_slot(slots.list, SlotKind::key, key))
        slot = {SlotKind::key, static_cast<size_t>(key), slot.name};
    }
  }
  const bool is_earlier_run = std::ranges::any_of(slots.list, is_surely_result);
  const bool is_timed =
      std::ranges::any_of(slots.list, [](const Slot& slot) { return same_name(slot.name, extra::kMeasured); });
  for (Slot& slot : slots.list) {
    if (slot.kind == SlotKind::key || slot.kind == SlotKind::spare_key) continue;
    const bool is_plain = is_plain_record_name(slot.name);
    if (slot.kind == SlotKind::field) {
      if (const std::optional<Key> pin = find_key(slot.name); pin && !is_shape(*pin)) {
        slots.remarks.push_back(fmt::format("column {} is taken for a result, and replaced; to pin it, name it {}",
                                            in_quotes(slot.name), name_of(*pin)));
      }
      // The fields say which tiling was timed.
      if (!is_timed) slot.kind = SlotKind::replaced;
    } else if (is_earlier_run && same_name(slot.name, "status")) {
      slot.kind = SlotKind::earlier_status;
    } else if (is_surely_result(slot) || (is_earlier_run && (is_plain || slot.kind == SlotKind::shortened ||
                                                             same_name(slot.name, extra::kRank)))) {
      slot.kind = SlotKind::replaced;
    } else {
      if (slot.kind != SlotKind::likely_key) slot.kind = SlotKind::carried;
      const std::string number = std::to_string(&slot - slots.list.data() + 1);
      std::string name = slot.name.empty() ? "column_" + number : (is_plain ? "input_" : "") + slot.name;
      while (std::ranges::count(slots.list, name, &Slot::carried_as) != 0) name += "_" + number;
      slot.carried_as = std::move(name);
    }
  }
}

void refuse_repeats(const std::vector<Slot>& slots) {
  std::map<std::pair<SlotKind, size_t>, std::string_view> seen;
  for (const Slot& slot : slots) {
    if (slot.kind != SlotKind::key && slot.kind != SlotKind::field) continue;
    const auto [first, is_new] = seen.try_emplace({slot.kind, slot.index}, slot.name);
    if (!is_new)
      throw InputError(fmt::format("{} and {} mean the same", in_quotes(first->second), in_quotes(slot.name)));
  }
}

// A misspelt name would leave its key at the default, or its field unchecked.
void refuse_misspellings(Slots& slots, bool seeks_requests) {
  std::vector<std::string> absent;
  for (const Key key : kKeys) {
    if (!has_slot(slots.list, SlotKind::key, key)) absent.emplace_back(name_of(key));
  }
  for (const Field field : kFields) {
    if (!seeks_requests && !has_slot(slots.list, SlotKind::field, field)) absent.emplace_back(name_of(field));
  }
  for (const Slot& slot : slots.list) {
    if (slot.kind != SlotKind::carried) continue;
    const bool claims_a_place = is_under(slot.name, "tiling") || is_under(slot.name, "request");
    const std::string name = claims_a_place ? slot.name.substr(slot.name.find('.') + 1) : slot.name;
    if (!claims_a_place && find_field(name)) {
      slots.remarks.push_back(fmt::format("{} was not used, since tiling.{} is given too", in_quotes(name), name));
    } else if (claims_a_place || (!slots.is_ours && !key_meant_by(name))) {
      const std::string_view ours = own_spelling(name).empty() ? std::string_view(name) : own_spelling(name);
      refuse_misspelling(slot.name, claims_a_place ? nearest_names(name, absent) : misspelt_names(ours, absent));
      if (claims_a_place)
        slots.remarks.push_back(in_quotes(slot.name) + " is no request key or tiling field, and was not used");
    }
  }
}

bool tells_of_answer(const Slot& slot) {
  if (slot.kind != SlotKind::column && slot.kind != SlotKind::shortened)
    return slot.kind == SlotKind::field || slot.kind == SlotKind::tiling_data;
  const Column& named = record_columns()[slot.index];
  return named.path == "status" || (named.part == RecordPart::answer && !named.is_plain_word);
}

}  // namespace

bool has_kind(std::span<const Slot> slots, SlotKind kind) { return std::ranges::count(slots, kind, &Slot::kind) != 0; }

bool is_time_name(std::string_view name) {
  return is_among(name, {kTimePath, kTimePath.substr(kTimePath.find('.') + 1)});
}

bool is_record_name(std::string_view name) {
  const SlotKind kind = slot_of(name).kind;
  return (kind != SlotKind::carried && kind != SlotKind::likely_key) || is_time_name(name) ||
         same_name(name, extra::kMeasured);
}

Slots slots_of(std::span<const std::string> names, Sought sought) {
  expect_at_most(names.size(), limits::kObjectKeys, "columns");
  const bool seeks_requests = sought == Sought::requests;
  Slots slots{.is_ours = std::ranges::count(names, "schema") != 0};
  for (const std::string& name : names) slots.list.push_back(slot_of(name, names, slots.is_ours));
  settle_short_names(names, slots.list);
  find_fields_among_keys(slots.list, seeks_requests);
  choose_between_chips(slots.list, seeks_requests);
  if (seeks_requests) set_results_aside(slots);
  refuse_repeats(slots.list);
  refuse_misspellings(slots, seeks_requests);
  if (sought == Sought::tilings && std::ranges::none_of(slots.list, tells_of_answer))
    throw InputError("it has no tiling fields, such as baseM, and no tiling_data; `tilingcalc sweep` tiles requests");
  return slots;
}

}  // namespace tilingcalc
