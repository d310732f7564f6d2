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

using enum SlotKind;

// Ours, then those of TBE's and msKL's results and of the test kit's.
// clang-format off
constexpr auto kNamed = std::to_array<std::pair<std::string_view, SlotKind>>({
    {"schema", schema}, {"tiler", tiler}, {"op", op}, {"status", status}, {"tiling_key", tiling_key},
    {"kernel", kernel}, {"block_dim", block_dim}, {"workspace_sizes", workspace_sizes},
    {"workspace_parts.system", workspace_system}, {"workspace_parts.operator", workspace_operator},
    {"findings", findings}, {"notes", notes}, {extra::kTilingData, tiling_data}, {"tiling", tiling_data},
    {"workspaces", workspace_sizes}, {"dyn_tiling_key", tiling_key}, {"dyn_block_dim", block_dim},
    {"dyn_tiling_data", tiling_data}, {"bin_tiling_data", tiling_data}});
// clang-format on

bool is_under(std::string_view name, std::string_view group) {
  const size_t dot = name.find('.');
  return dot != std::string_view::npos && same_name(name.substr(0, dot), group);
}

Slot slot_of(std::string_view name) {
  const auto slot = [&](SlotKind kind, auto index) {
    return Slot{kind, static_cast<size_t>(index), std::string(name)};
  };
  if (const std::optional<Key> found = find_key(name)) return slot(key, *found);
  if (const std::optional<Field> found = find_field(name)) return slot(field, *found);
  for (const auto& [spelling, kind] : kNamed) {
    if (same_name(name, spelling)) return slot(kind, 0);
  }
  if (same_name(name, "resolved.cores")) return slot(resolved, kBuffers.size());
  for (const Buffer buffer : kBuffers) {
    if (same_name(name, fmt::format("resolved.{}_size", name_of(buffer)))) return slot(resolved, buffer);
  }
  if (!is_under(name, "estimate") && !is_under(name, "buffer_use")) return slot(carried, 0);
  Slot result = slot(figure, 0);
  result.name = lower_case(name);
  return result;
}

bool has_slot(const std::vector<Slot>& slots, SlotKind kind, auto index) {
  return std::ranges::any_of(
      slots, [&](const Slot& slot) { return slot.kind == kind && slot.index == static_cast<size_t>(index); });
}

// slot_of() has made a key of every name that could be either.
void find_fields_among_keys(std::vector<Slot>& slots) {
  const bool has_k = has_slot(slots, key, Key::k), has_ka = has_slot(slots, field, Field::Ka);
  const bool has_bare_fields =
      std::ranges::any_of(slots, [](const Slot& slot) { return slot.kind == field && !is_under(slot.name, "tiling"); });
  for (const Field wanted : kFields) {
    if (has_slot(slots, field, wanted)) continue;
    std::vector<Slot*> fitting;
    for (Slot& slot : slots) {
      if (slot.kind == key && same_name(slot.name, name_of(wanted))) fitting.push_back(&slot);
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
    if (is_field || fitting.size() > 1) best = {field, static_cast<size_t>(wanted), best.name};
  }
}

void refuse_repeats(const std::vector<Slot>& slots) {
  std::map<std::pair<SlotKind, size_t>, std::string_view> seen;
  for (const Slot& slot : slots) {
    if (slot.kind != key && slot.kind != field) continue;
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
    if (!has_slot(slots, key, each)) absent.emplace_back(name_of(each));
  }
  for (const Field each : kFields) {
    if (!has_slot(slots, field, each)) absent.emplace_back(name_of(each));
  }
  for (const Slot& slot : slots) {
    if (slot.kind != carried) continue;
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
  constexpr EnumSet<SlotKind> kResults{field, tiling_data, status, figure, tiling_key, block_dim};
  return std::ranges::any_of(list, [&](const Slot& slot) { return kResults.contains(slot.kind); });
}

bool is_record_name(std::string_view name) { return slot_of(name).kind != carried; }

Slots slots_of(std::span<const std::string> names) {
  if (names.size() > limits::kObjectKeys) throw InputError(fmt::format("more than {} columns", limits::kObjectKeys));
  Slots slots;
  for (const std::string& name : names) slots.list.push_back(slot_of(name));
  find_fields_among_keys(slots.list);
  refuse_repeats(slots.list);
  slots.remarks = misspellings(slots.list);
  return slots;
}

}  // namespace tilingcalc
