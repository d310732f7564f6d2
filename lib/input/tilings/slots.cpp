#include "tilingcalc/input/tilings/slots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/record_keys.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

// What TBE's and msKL's results and the test kit's call our values.
constexpr auto kOtherSpellings = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"tiling", extra::kTilingData},
    {"dyn_tiling_data", extra::kTilingData},
    {"bin_tiling_data", extra::kTilingData},
    {"workspaces", "workspace_sizes"},
    {"dyn_tiling_key", "tiling_key"},
    {"dyn_block_dim", "block_dim"},
    {"numBlocks", "block_dim"},
});

bool is_under(std::string_view name, std::string_view group) {
  const size_t dot = name.find('.');
  return dot != std::string_view::npos && same_name(name.substr(0, dot), group);
}

Slot slot_of(std::string_view name, std::span<const std::string> names = {}) {
  const auto slot = [&](SlotKind kind, auto index) {
    return Slot{kind, static_cast<size_t>(index), std::string(name)};
  };
  if (const std::optional<Key> found = find_key(name, names)) return slot(SlotKind::key, *found);
  if (const std::optional<Field> found = find_field(name)) return slot(SlotKind::field, *found);
  std::string_view path = name;
  for (const auto& [spelling, ours] : kOtherSpellings) {
    if (same_name(name, spelling)) path = ours;
  }
  if (const Column* found = column_at(path)) return slot(SlotKind::column, index_of(*found));
  return slot(same_name(path, extra::kTilingData) ? SlotKind::tiling_data : SlotKind::carried, 0);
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

// slot_of() has made a key of every name that could be either.
void find_fields_among_keys(std::vector<Slot>& slots) {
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
    const bool is_field =
        is_size ? !has_k && (has_ka || likeness(&best).first) : has_bare_fields || likeness(&best).second;
    if (is_field || fitting.size() > 1) best = {SlotKind::field, static_cast<size_t>(wanted), best.name};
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

std::vector<std::string> misspellings(const std::vector<Slot>& slots) {
  // Shorter names are within a slip of too many others.
  constexpr size_t kShortest = 5;
  std::vector<std::string> absent, remarks;
  for (const Key each : kKeys) {
    if (!has_slot(slots, SlotKind::key, each)) absent.emplace_back(name_of(each));
  }
  for (const Field each : kFields) {
    if (!has_slot(slots, SlotKind::field, each)) absent.emplace_back(name_of(each));
  }
  for (const Slot& slot : slots) {
    if (slot.kind != SlotKind::carried) continue;
    if (find_field(slot.name)) {
      remarks.push_back(fmt::format("{} was not used, since tiling.{} is given too", in_quotes(slot.name), slot.name));
      continue;
    }
    const bool claims_a_place = is_under(slot.name, "tiling") || is_under(slot.name, "request");
    const std::string name = claims_a_place ? slot.name.substr(slot.name.find('.') + 1) : slot.name;
    const std::vector<std::string> nearest =
        name.size() < kShortest ? std::vector<std::string>() : nearest_names(name, absent);
    if (nearest.empty() && !claims_a_place) continue;
    remarks.push_back(fmt::format("{} is no request key or tiling field, and was not used{}", in_quotes(slot.name),
                                  nearest.empty() ? "" : "; did you mean " + join_or(nearest) + "?"));
  }
  return remarks;
}

}  // namespace

bool Slots::has_results() const {
  return std::ranges::any_of(list, [](const Slot& slot) {
    if (slot.kind != SlotKind::column && slot.kind != SlotKind::shortened)
      return slot.kind == SlotKind::field || slot.kind == SlotKind::tiling_data;
    const Column& named = record_columns()[slot.index];
    return named.path == "status" || (named.part == RecordPart::answer && !named.is_plain_word);
  });
}

bool is_time_name(std::string_view name) {
  return same_name(name, kTimePath) || same_name(name, kTimePath.substr(kTimePath.find('.') + 1));
}

bool is_record_name(std::string_view name) { return slot_of(name).kind != SlotKind::carried || is_time_name(name); }

Slots slots_of(std::span<const std::string> names) {
  if (names.size() > limits::kObjectKeys) throw InputError(fmt::format("more than {} columns", limits::kObjectKeys));
  Slots slots;
  for (const std::string& name : names) slots.list.push_back(slot_of(name, names));
  settle_short_names(names, slots.list);
  find_fields_among_keys(slots.list);
  refuse_repeats(slots.list);
  slots.remarks = misspellings(slots.list);
  return slots;
}

}  // namespace tilingcalc
