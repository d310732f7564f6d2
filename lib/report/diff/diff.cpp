#include "tilingcalc/report/diff/diff.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/tilings/read_tilings.hpp"

namespace tilingcalc {
namespace {

constexpr size_t kMostNamesNoted = 8;
constexpr std::string_view kSuspectKinds =
    "a new warning, another matmul, a smaller launch, or a request that is gone or is new and not ok";
// So that a slowdown of exactly the limit passes, however it rounds.
constexpr double kSlack = 1e-9;

// Rows that wait for a partner, first come first served among those with equal keys.
class Waiting {
 public:
  using RowKey = std::pair<std::string_view, std::string_view>;

  // Rows are added last to first.
  void add(const RowKey& key, size_t row) { rows_[key].push_back(row); }
  std::optional<size_t> take(const RowKey& key) {
    const auto found = rows_.find(key);
    if (found == rows_.end() || found->second.empty()) return std::nullopt;
    const size_t row = found->second.back();
    found->second.pop_back();
    return row;
  }

 private:
  struct Hash {
    size_t operator()(const RowKey& key) const {
      return 31 * std::hash<std::string_view>()(key.first) + std::hash<std::string_view>()(key.second);
    }
  };
  std::unordered_map<RowKey, std::vector<size_t>, Hash> rows_;
};

// Spreadsheets and data frames write 12 as 12.0. Whole numbers are never rounded through a double.
bool same_value(std::string_view left, std::string_view right) {
  const auto plain = [](std::string_view text) {
    if (text.find('.') == std::string_view::npos || text.find_first_not_of("-.0123456789") != std::string_view::npos)
      return text;
    text = text.substr(0, text.find_last_not_of('0') + 1);
    return text.substr(0, text.size() - (text.ends_with('.') ? 1 : 0));
  };
  return plain(left) == plain(right);
}

bool falls(const FieldChange& change) {
  uint64_t before = 0, after = 0;
  return spells(change.before, before) && spells(change.after, after) && after < before;
}

std::string_view suspicion_of(const Difference& difference) {
  const std::vector<FieldChange>& changes = difference.changes;
  const bool keeps_cores =
      difference.time_after && std::ranges::count(changes, "tiling.usedCoreNum", &FieldChange::name) == 0;
  for (const FieldChange& change : changes) {
    const auto is_new = [&](std::string_view rule) { return change.before.find(trim(rule)) == std::string_view::npos; };
    if (change.name == "findings" && change.after != kNoFindings &&
        std::ranges::any_of(split(change.after, ','), is_new))
      return "it has a new finding";
    if (change.name == "block_dim" && keeps_cores && falls(change))
      return "it launches fewer cores for the same usedCoreNum";
    const std::optional<Key> key = change.name.starts_with("request.") ? find_key(change.name) : std::nullopt;
    if (key && (info_of(*key).group == KeyGroup::shape || info_of(*key).group == KeyGroup::operands))
      return "it asks GetTiling for another matmul, so the estimates do not compare";
  }
  return "";
}

std::string revisions_text(const std::set<int64_t>& revisions) {
  std::vector<std::string> numbers;
  numbers.reserve(revisions.size());
  for (const int64_t revision : revisions) numbers.push_back(std::to_string(revision));
  return join(numbers, " and ");
}

}  // namespace

double parse_percentage(std::string_view text) {
  text = trim(text);
  const bool has_sign = text.ends_with('%');
  const double percent = Value(text.substr(0, text.size() - (has_sign ? 1 : 0))).as_real();
  if (percent < 0) throw InputError(fmt::format("{} is negative", in_quotes(text)));
  if (!has_sign && percent > 0 && percent < 1) {
    throw InputError(fmt::format("{} is ambiguous: write {:g}% or {:g}%", in_quotes(text), 100 * percent, percent));
  }
  return percent;
}

std::optional<double> Difference::slowdown() const {
  if (!time_before || !time_after || *time_before <= 0) return std::nullopt;
  return 100 * (*time_after / *time_before - 1);
}

Diff::Diff(const DiffInput& before, const DiffInput& after, const DiffOptions& options)
    : maker_(options.flags, options.ignored) {
  summary_.max_slowdown = options.max_slowdown;
  summary_.strict = options.strict;
  const std::set<int64_t> old_revisions =
      read(before, options.offset, [&](DiffRow row) { before_.push_back(std::move(row)); });

  Waiting equal;
  for (size_t i = before_.size(); i-- > 0;) equal.add({before_[i].request, before_[i].answer}, i);
  std::vector<bool> paired(before_.size());
  const std::set<int64_t> new_revisions = read(after, options.offset, [&](DiffRow row) {
    const std::optional<size_t> partner = equal.take({row.request, row.answer});
    if (!partner) return after_.push_back(std::move(row));
    paired[*partner] = true;
    ++summary_.same;
  });
  if (const std::vector<std::string> unused = maker_.unused_ignores(); !unused.empty()) {
    throw InputError("--ignore", unknown_name("key or field", unused.front(), maker_.names()));
  }
  if (!old_revisions.empty() && !new_revisions.empty() && old_revisions != new_revisions) {
    summary_.notes.push_back(
        fmt::format("the tiler revision went from {} to {}, so choices and estimates may differ for that alone",
                    revisions_text(old_revisions), revisions_text(new_revisions)));
  }
  pair_the_rest(paired);
}

std::set<int64_t> Diff::read(const DiffInput& input, const Offset& offset, const std::function<void(DiffRow)>& take) {
  std::set<int64_t> revisions;
  read_tilings(input.stream, input.source, offset, [&](const TilingEntry& entry) {
    if (entry.tiler) revisions.insert(*entry.tiler);
    try {
      take(maker_.row_of(entry));
    } catch (const InputError& error) {
      throw InputError(place_in(input.source, entry.line), error.what());
    }
  });
  return revisions;
}

void Diff::add_pair(DifferenceKind kind, const Pair& pair, const Difference& difference) {
  pairs_[kind].push_back(pair);
  ++summary_.counts[kind];
  summary_.regressions += difference.is_regression ? 1 : 0;
  suspects_passed_ += !difference.is_regression && !difference.suspicion.empty() ? 1 : 0;
}

void Diff::pair_the_rest(const std::vector<bool>& paired) {
  Waiting alike;
  for (size_t i = before_.size(); i-- > 0;) {
    if (!paired[i]) alike.add({before_[i].request, {}}, i);
  }
  std::vector<bool> kept = paired;
  std::set<uint32_t> one_sided;
  int64_t untimed = 0;
  for (const DiffRow& row : after_) {
    const std::optional<size_t> partner = alike.take({row.request, {}});
    if (!partner) {
      add_pair(DifferenceKind::added, {nullptr, &row}, difference_of({nullptr, &row}));
      continue;
    }
    kept[*partner] = true;
    const Pair pair{&before_[*partner], &row};
    const Difference difference = difference_of(pair, &one_sided);
    if (difference.changes.empty()) {
      ++summary_.same;
      continue;
    }
    add_pair(DifferenceKind::changed, pair, difference);
    untimed += !difference.slowdown() && pair.before->status == Status::ok && row.status == Status::ok ? 1 : 0;
  }
  for (size_t i = 0; i < before_.size(); ++i) {
    if (!kept[i]) add_pair(DifferenceKind::removed, {&before_[i], nullptr}, difference_of({&before_[i], nullptr}));
  }
  if (suspects_passed_ != 0 && summary_.max_slowdown) {
    summary_.notes.push_back(fmt::format("--strict would fail {} of these: {}", suspects_passed_, kSuspectKinds));
  }

  if (!one_sided.empty()) {
    std::vector<std::string> names;
    for (const uint32_t id : one_sided) {
      if (names.size() < kMostNamesNoted) names.push_back(maker_.name(id));
    }
    const size_t more = one_sided.size() - names.size();
    summary_.notes.push_back(fmt::format("not compared where only one side has them: {}{}", join(names),
                                         more == 0 ? "" : fmt::format(" and {} more", more)));
  }
  if (untimed != 0 && summary_.max_slowdown) {
    summary_.notes.push_back(fmt::format("{} of the changed results have no estimate to hold to the limit", untimed));
  }
  if (!before_.empty() && !after_.empty() && pairs_[DifferenceKind::removed].size() == before_.size()) {
    summary_.notes.emplace_back(
        "no request is in both files: --ignore KEY pairs those that differ in a key, such as soc");
  }
}

Difference Diff::difference_of(const Pair& pair, std::set<uint32_t>* one_sided) const {
  Difference difference;
  for (const NamedText& item : unpack((pair.before != nullptr ? pair.before : pair.after)->request)) {
    difference.request.emplace_back(maker_.name(item.id), item.text);
  }
  if (pair.before != nullptr) difference.time_before = pair.before->time_us;
  if (pair.after != nullptr) difference.time_after = pair.after->time_us;
  difference.name = (pair.after != nullptr ? pair.after : pair.before)->name;
  if (pair.after == nullptr) {
    difference.suspicion = "the new results lack it";
  } else if (pair.before == nullptr) {
    if (pair.after->status != Status::ok) difference.suspicion = "it is new, and not ok";
  } else {
    compare(pair, difference, one_sided);
  }
  if (summary_.max_slowdown && summary_.strict && !difference.suspicion.empty()) difference.is_regression = true;
  return difference;
}

void Diff::compare(const Pair& pair, Difference& difference, std::set<uint32_t>* one_sided) const {
  const std::vector<NamedText> before = unpack(pair.before->answer), after = unpack(pair.after->answer);
  const auto is_operator = [&](const std::vector<NamedText>& texts) {
    return std::ranges::any_of(
        texts, [&](const NamedText& item) { return maker_.name(item.id).starts_with(extra::kTilingFields); });
  };
  // A log's missing field is unknown, but a member that an operator's struct lacks is gone.
  const bool absence_counts = is_operator(before) && is_operator(after);
  const bool same_status = pair.before->status == pair.after->status;
  for (size_t i = 0, j = 0; i < before.size() || j < after.size();) {
    const uint32_t id =
        std::min(i < before.size() ? before[i].id : UINT32_MAX, j < after.size() ? after[j].id : UINT32_MAX);
    const FieldChange change{maker_.name(id), i < before.size() && before[i].id == id ? before[i++].text : "",
                             j < after.size() && after[j].id == id ? after[j++].text : ""};
    if (!change.before.empty() && !change.after.empty() ? !same_value(change.before, change.after) : absence_counts) {
      difference.changes.push_back(change);
    } else if ((change.before.empty() || change.after.empty()) && same_status && one_sided != nullptr) {
      one_sided->insert(id);
    }
  }
  // A status that was worked out counts only beside its cause, or when one side has no tiling at all.
  const bool has_cause =
      !difference.changes.empty() || difference.time_before.has_value() != difference.time_after.has_value();
  if (!same_status && has_cause && std::ranges::count(difference.changes, "status", &FieldChange::name) == 0) {
    difference.changes.insert(difference.changes.begin(),
                              {"status", name_of(pair.before->status), name_of(pair.after->status)});
  }
  difference.is_regression = summary_.max_slowdown && pair.before->status == Status::ok &&
                             (!same_status || difference.slowdown().value_or(0) > *summary_.max_slowdown + kSlack);
  difference.suspicion = suspicion_of(difference);
}

void Diff::for_each(DifferenceKind kind, const std::function<void(const Difference&)>& take) const {
  for (const Pair& pair : pairs_[kind]) take(difference_of(pair));
}

}  // namespace tilingcalc
