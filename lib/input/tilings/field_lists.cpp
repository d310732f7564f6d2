#include "tilingcalc/input/tilings/field_lists.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/spellings.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/matmul/problem/derive.hpp"

namespace tilingcalc {
namespace {

using Source = Assignment::Source;

constexpr size_t kMostLists = 1024, kMostItems = 1024, kMostRemarks = 8;

int64_t value_of(const Assignment& assignment) {
  const std::string& text = assignment.value;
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

std::string_view name_of_field(const Assignment& item) { return item.field ? name_of(*item.field) : "K"; }

// An operator's own struct may well have an M or a usedCoreNum, and any log a stepM.
bool tells_of_tiling(const Assignment& item) {
  if (!item.field || !item.misspelling.empty()) return false;
  if (item.source > Source::cpp) return true;
  return std::ranges::count(kSizeFields, *item.field) != 0 ||
         (item.source == Source::cpp && kChosenFields.contains(*item.field) && item.field != Field::usedCoreNum);
}

void set_item(Case& entry, const Assignment& item, const Assignment* earlier) {
  if (!item.misspelling.empty()) refuse_misspelling(item.misspelling, std::array{std::string(name_of_field(item))});
  if (earlier != nullptr && earlier->branch != item.branch) {
    throw InputError(
        fmt::format("line {} sets it too, and a condition may decide which counts; keep one", earlier->line));
  }
  if (item.is_unknown) {
    if (item.field && entry.record.tiling) entry.record.known.erase(*item.field);
  } else if (item.field) {
    set_field(entry.record, *item.field, value_of(item));
  } else {
    entry.record.request.parse(Key::k, std::to_string(value_of(item)));
  }
  if (entry.notes.size() == kMostRemarks) return;
  if (item.is_unknown) {
    entry.notes.push_back(fmt::format("{} is taken as unknown: line {} gives it {}", name_of_field(item), item.line,
                                      in_quotes(item.value)));
  } else if (earlier != nullptr) {
    entry.notes.push_back(
        fmt::format("line {} sets {} again, and the last value counts", item.line, name_of_field(item)));
  }
}

}  // namespace

bool FieldLists::List::ends_before(const Assignment& assignment) const {
  if (items.empty()) return false;
  const bool is_repeat = spellings[assignment.spelling], is_m = assignment.spelling == static_cast<size_t>(Field::M);
  if (items.size() == kMostItems) return true;
  if (assignment.source == Source::cpp) return is_m && is_repeat;
  // The info log may begin in the middle of a tiling.
  const bool has_only_cores = items.size() == 1 && items[0].field == Field::usedCoreNum;
  return is_repeat ||
         (assignment.source == Source::info_log && is_m && !has_only_cores && assignment.line != items.back().line);
}

void FieldLists::List::append(Assignment assignment) {
  replacing = spellings[assignment.spelling] ? replacing + 1 : 0;
  spellings.set(assignment.spelling);
  items.push_back(std::move(assignment));
}

void FieldLists::add(Assignment assignment) {
  if (lists_.size() > kMostLists) finish();
  List& list = lists_[assignment.owner + (assignment.source == Source::info_log ? ":" : "")];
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
  const auto telling = std::ranges::find_if(list.items, tells_of_tiling);
  if (telling == list.items.end()) return;
  const Source source = std::ranges::max(list.items, {}, &Assignment::source).source;
  Case entry{list.items.front().line};
  std::array<const Assignment*, kFieldSpellings> latest{};
  for (const Assignment& item : list.items) {
    if (item.field && item.spelling >= kFields.size() && list.spellings[static_cast<size_t>(*item.field)]) continue;
    try {
      set_item(entry, item, std::exchange(latest.at(item.spelling), &item));
    } catch (const InputError& error) {
      return take_(unreadable_case(item.line, fmt::format("{}: {}", name_of_field(item), error.what())), source);
    }
  }
  // GetTiling obeys the fixed sizes, so each stands for its field unless the code sets that afterwards.
  for (size_t i = 0; i < kSizeFields.size(); ++i) {
    const int32_t size = list.items.back().fixed[i];
    if (size > 0 && !list.spellings[static_cast<size_t>(kSizeFields[i])]) set_field(entry.record, kSizeFields[i], size);
  }
  // Our C++ leaves out the last field when it is 0, because CANN 8.1 has another name for it.
  FieldSet whole = entry.record.known;
  whole.insert(Field::mxTypePara);
  if (entry.record.tiling && whole == kAllFields) entry.record.known = whole;
  if (entry.record.tiling && !entry.record.known.empty()) return take_(std::move(entry), source);
  // Code that only copies named values may stand beside the constants themselves, which then count.
  const std::string why =
      fmt::format("{}: {} is not a whole number", name_of_field(*telling), in_quotes(telling->value));
  take_(unreadable_case(telling->line, why), Source::text);
}

void FieldLists::finish() {
  std::vector<List> open;
  open.reserve(lists_.size());
  for (auto& [owner, list] : std::exchange(lists_, {})) open.push_back(std::move(list));
  std::ranges::stable_sort(open, {}, [](const List& list) { return list.items.front().line; });
  for (const List& list : open) close(list);
}

}  // namespace tilingcalc
