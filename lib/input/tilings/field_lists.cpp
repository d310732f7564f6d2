#include "tilingcalc/input/tilings/field_lists.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

constexpr size_t kMostLists = 1024, kMostItems = 1024, kMostRemarks = 8;
constexpr size_t kLongestPrefix = 200;

// From "[INFO] ASCENDCKERNEL(10000,name):...".
std::string process_of(std::string_view line) {
  const size_t start = line.find('(') + 1, end = line.find_first_not_of("0123456789", start);
  return start != 0 && line.substr(std::min(end, line.size())).starts_with(',')
             ? std::string(line.substr(start, end - start))
             : "";
}

}  // namespace

void FieldLists::add(const Line& line, const Assignment& assignment) {
  if (lists_.size() > kMostLists) finish();
  // Both dialects of a log share a list, so that its tilings keep their order.
  const std::string_view owner = assignment.is_info ? "tiling" : assignment.owner;
  List& list = lists_[process_of(std::string_view(line.text).substr(0, kLongestPrefix)) + " " + lower_case(owner)];
  const std::optional<Field> field = find_field(assignment.name);
  if (!field) {
    if (!assignment.is_marked && !assignment.is_statement) add_key(list, *find_key(assignment.name), assignment.value);
    return;
  }
  const bool repeats = list.seen.contains(*field);
  const bool comes_first = assignment.is_info && field == Field::M && list.seen != FieldSet{Field::usedCoreNum};
  if ((repeats && (!assignment.is_statement || field == Field::M)) || comes_first ||
      assignment.is_info != list.is_info || list.items.size() == kMostItems) {
    // What seemed to replace values just now was the start of the next tiling.
    List next{.is_info = assignment.is_info};
    for (; repeats && list.items.back().replaces && !next.seen.contains(list.items.back().field);
         list.items.pop_back()) {
      next.items.insert(next.items.begin(), std::move(list.items.back()))->replaces = false;
      next.seen.insert(next.items.front().field);
    }
    close(list);
    list = std::move(next);
  }
  list.items.push_back({line.number, *field, std::string(assignment.value), list.seen.contains(*field)});
  list.seen.insert(*field);
}

void FieldLists::add_key(List& list, Key key, std::string_view value) {
  // Any text may say `platform: linux`.
  if (info_of(key).kind == KeyKind::path) return;
  try {
    const Request given = Request().parse(key, value);
    if (list.request.has(key)) close(list);
    list.request.parse(key, given.text(key));
  } catch (const InputError& error) {
    if (list.remarks.size() < kMostRemarks)
      list.remarks.push_back(fmt::format("{} was not used: {}", name_of(key), error.what()));
  }
}

void FieldLists::close(List& list) {
  List closed = std::exchange(list, {});
  if ((closed.seen.bits & telling_.bits) == 0) return;
  TilingEntry entry{.line = closed.items.front().line, .remarks = std::move(closed.remarks)};
  entry.record.soc = closed.request.text(Key::soc);
  entry.record.request = std::move(closed.request);
  for (const Item& item : closed.items) {
    try {
      set_field(entry.record, item.field, parse_field_value(item.value));
    } catch (const InputError& error) {
      return take_(unreadable_entry(item.line, fmt::format("{}: {}", name_of(item.field), error.what())));
    }
    if (item.replaces && entry.remarks.size() < kMostRemarks) {
      entry.remarks.push_back(
          fmt::format("line {} sets {} again, and the last value counts", item.line, name_of(item.field)));
    }
  }
  take_(std::move(entry));
}

void FieldLists::finish() {
  std::vector<List*> open;
  for (auto& [name, list] : lists_) {
    if (!list.items.empty()) open.push_back(&list);
  }
  std::ranges::stable_sort(open, {}, [](const List* list) { return list->items.front().line; });
  for (List* list : open) close(*list);
  lists_.clear();
}

}  // namespace tilingcalc
