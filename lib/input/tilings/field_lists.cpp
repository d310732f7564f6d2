#include "tilingcalc/input/tilings/field_lists.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

using Source = Assignment::Source;

constexpr size_t kMostLists = 1024, kMostItems = 1024, kMostRemarks = 8;

int64_t value_of(const Assignment& assignment) {
  const std::string& text = assignment.value;
  if (same_name(text, "true") || same_name(text, "false")) return parse_switch(text) ? 1 : 0;
  if (text.find_first_of("*/+-<>=( ", 1) != std::string::npos) {
    throw InputError(in_quotes(text) + " is not a plain number; `tilingcalc run --source` runs code that computes one");
  }
  if (assignment.source != Source::cpp && !text.starts_with("0x")) return parse_integer(text, INT32_MIN, INT32_MAX);
  char* end = nullptr;
  const int64_t literal = std::strtoll(text.c_str(), &end, 0);
  const bool is_whole =
      end != text.c_str() && std::string_view(end).find_first_not_of("uUlL") == std::string_view::npos;
  return parse_integer(is_whole ? std::to_string(literal) : text, INT32_MIN, INT32_MAX);
}

void set_item(TilingEntry& entry, const Assignment& item, const Assignment* earlier) {
  if (!item.field) {
    entry.record.request.parse(Key::k, std::to_string(value_of(item)));
    return;
  }
  set_field(entry.record, *item.field, value_of(item));
  if (earlier == nullptr) return;
  if (earlier->branch != item.branch) {
    throw InputError(
        fmt::format("line {} sets it too, and a condition may decide which counts; keep one", earlier->line));
  }
  if (entry.remarks.size() == kMostRemarks) return;
  entry.remarks.push_back(
      fmt::format("line {} sets {} again, and the last value counts", item.line, name_of(*item.field)));
}

}  // namespace

bool FieldLists::List::ends_before(const Assignment& assignment) const {
  if (items.empty()) return false;
  if (assignment.source != items.back().source || items.size() == kMostItems) return true;
  if (assignment.source == Source::cpp) return assignment.field == Field::M && has(assignment);
  // The info log may begin in the middle of a tiling.
  const bool comes_first =
      assignment.source == Source::info_log && assignment.field == Field::M && seen != FieldSet{Field::usedCoreNum};
  return comes_first || has(assignment);
}

void FieldLists::List::append(Assignment assignment) {
  replacing = has(assignment) ? replacing + 1 : 0;
  if (assignment.field) seen.insert(*assignment.field);
  has_k = has_k || !assignment.field;
  items.push_back(std::move(assignment));
}

void FieldLists::add(Assignment assignment) {
  if (lists_.size() > kMostLists) finish();
  List& list = lists_[assignment.owner];
  if (list.ends_before(assignment)) {
    // What seemed to replace values just now was the start of the next tiling.
    List next;
    const auto start = list.items.end() - static_cast<std::ptrdiff_t>(list.replacing);
    for (auto item = start; item != list.items.end(); ++item) next.append(std::move(*item));
    list.items.erase(start, list.items.end());
    close(std::exchange(list, std::move(next)));
  }
  list.append(std::move(assignment));
}

void FieldLists::close(const List& list) {
  if ((list.seen.bits & telling_.bits) == 0) return;
  TilingEntry entry{list.items.front().line};
  EnumArray<Field, const Assignment*, kFields.size()> latest{};
  for (const Assignment& item : list.items) {
    try {
      set_item(entry, item, item.field ? std::exchange(latest[*item.field], &item) : nullptr);
    } catch (const InputError& error) {
      return take_(
          unreadable_entry(item.line, fmt::format("{}: {}", item.field ? name_of(*item.field) : "K", error.what())));
    }
  }
  take_(std::move(entry));
}

void FieldLists::finish() {
  std::vector<List> open;
  open.reserve(lists_.size());
  for (auto& [owner, list] : std::exchange(lists_, {})) open.push_back(std::move(list));
  std::ranges::stable_sort(open, {}, [](const List& list) { return list.items.front().line; });
  for (const List& list : open) close(list);
}

}  // namespace tilingcalc
