#include "tilingcalc/report/diff/diff.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/read_cases.hpp"

namespace tilingcalc {
namespace {

constexpr size_t kMostNamesNoted = 8;
constexpr std::string_view kSuspectKinds =
    "a new warning, another matmul, a smaller launch, or a request that is new and not ok";
// This lets a slowdown of exactly the limit pass, however it rounds.
constexpr double kSlack = 1e-9;

// The old rows that wait for a partner, by their request and perhaps their answer. Equal keys keep their order.
using RowKey = std::pair<std::string_view, std::string_view>;
using Waiting = std::multimap<RowKey, size_t>;

std::optional<size_t> take_first(Waiting& rows, const RowKey& key) {
  const auto found = rows.lower_bound(key);
  if (found == rows.end() || found->first != key) return std::nullopt;
  return rows.extract(found).mapped();
}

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

std::string_view why_untimed(const DiffRow& before, const DiffRow& after) {
  const DiffRow& lacking = after.has_sure_time() ? before : after;
  if (lacking.time_us && !lacking.is_time_recorded)
    return "no time is recorded, and too few fields are given to estimate one";
  if (before.has_sure_time()) return "the new result has no time";
  return after.has_sure_time() ? "the old result has no time" : "neither result has a time";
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
    : maker_(options.flags, options.ignored, *options.targets) {
  summary_.max_slowdown = options.max_slowdown;
  summary_.strict = options.strict;
  const std::string old_revisions = read(before, options, [&](DiffRow row) { before_.push_back(std::move(row)); });

  Waiting equal;
  for (size_t i = 0; i < before_.size(); ++i) equal.emplace(RowKey(before_[i].request, before_[i].answer), i);
  std::vector<bool> paired(before_.size());
  const std::string new_revisions = read(after, options, [&](DiffRow row) {
    const std::optional<size_t> partner = take_first(equal, {row.request, row.answer});
    // Equal answers may still fail the gate, and then wait with the rest.
    Difference verdict;
    if (partner) hold_to_limit({&before_[*partner], &row}, verdict);
    if (!partner || verdict.is_regression) return after_.push_back(std::move(row));
    paired[*partner] = true;
    ++summary_.same;
  });
  maker_.refuse_unknown_ignores();
  if (!old_revisions.empty() && !new_revisions.empty() && old_revisions != new_revisions) {
    summary_.notes.push_back(
        fmt::format("the tiler revision went from {} to {}, so choices and estimates may differ for that alone",
                    old_revisions, new_revisions));
  }
  pair_the_rest(std::move(paired));
}

std::string Diff::read(const DiffInput& input, const DiffOptions& options, const std::function<void(DiffRow)>& take) {
  std::set<std::string> revisions;
  Reading reading{.source = input.source, .sought = Sought::tilings, .offset = options.offset};
  reading.remark = [&](const std::string& remark) { summary_.notes.push_back(remark); };
  reading.take = [&](Case entry) {
    if (entry.tiler) revisions.insert(std::to_string(*entry.tiler));
    at_place(place_in(input.source, entry.line), [&] {
      if (entry.may_be_cut && options.max_slowdown)
        throw InputError("the row may be cut short, as the file ends without a line end; if it is whole, add one");
      if (options.prepare) options.prepare(entry);
      DiffRow row = maker_.row_of(entry);
      if (row.is_guessed && options.max_slowdown)
        throw InputError("a gate needs each tiling's chip and input type, and this lacks one: give --soc and --dtype");
      take(std::move(row));
    });
  };
  read_cases(input.stream, reading);
  return join(std::vector(revisions.begin(), revisions.end()), " and ");
}

void Diff::add_pair(DifferenceKind kind, const Pair& pair, const Difference& difference) {
  pairs_[kind].push_back(pair);
  ++summary_.counts[kind];
  if (pair.before != nullptr) --l2_change_[pair.before->l2];
  if (pair.after != nullptr) ++l2_change_[pair.after->l2];
  summary_.regressions += difference.is_regression ? 1 : 0;
  not_compared_ += difference.not_compared.empty() ? 0 : 1;
  suspects_passed_ += !difference.is_regression && !difference.suspicion.empty() ? 1 : 0;
}

void Diff::pair_the_rest(std::vector<bool> paired) {
  Waiting alike;
  for (size_t i = 0; i < before_.size(); ++i) {
    if (!paired[i]) alike.emplace(RowKey(before_[i].request, ""), i);
  }
  std::set<uint32_t> one_sided;
  for (const DiffRow& row : after_) {
    const std::optional<size_t> partner = take_first(alike, {row.request, {}});
    if (!partner) {
      add_pair(DifferenceKind::added, {nullptr, &row}, difference_of({nullptr, &row}));
      continue;
    }
    paired[*partner] = true;
    const Pair pair{&before_[*partner], &row};
    const Difference difference = difference_of(pair, &one_sided);
    if (difference.changes.empty() && !difference.is_regression) {
      ++summary_.same;
      continue;
    }
    add_pair(DifferenceKind::changed, pair, difference);
  }
  for (size_t i = 0; i < before_.size(); ++i) {
    if (!paired[i]) add_pair(DifferenceKind::removed, {&before_[i], nullptr}, difference_of({&before_[i], nullptr}));
  }
  if (const int64_t cooled = std::min(-l2_change_[L2State::warm], l2_change_[L2State::cold]); cooled > 0) {
    summary_.notes.push_back(fmt::format(
        "{} of the results went from `l2` warm to cold, which is now the default: make the new results with "
        "--l2 warm to keep the old file, or make the old file again",
        cooled));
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
  if (not_compared_ != 0) {
    summary_.notes.push_back(
        fmt::format("{} of the regressions could not be held to the limit, and fail the gate for that", not_compared_));
  }
  if (summary_.has_pairs()) return;
  summary_.notes.push_back(
      "nothing was compared, as " +
      std::string(before_.empty() ? "the old file holds no results"
                  : after_.empty()
                      ? "the new file holds no results"
                      : "no request is in both files: --ignore KEY pairs those that differ in a key, such as soc"));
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
    difference.is_regression = summary_.max_slowdown.has_value();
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
    if (summary_.max_slowdown && same_status && change.after.empty() &&
        std::ranges::count(pair.after->blanks, id) != 0) {
      difference.changes.push_back(change);
      difference.not_compared = "the new result has lost a value";
    } else if (!change.before.empty() && !change.after.empty() ? !same_value(change.before, change.after)
                                                               : absence_counts) {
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
  hold_to_limit(pair, difference);
  difference.suspicion = suspicion_of(difference);
}

void Diff::hold_to_limit(const Pair& pair, Difference& difference) const {
  if (!summary_.max_slowdown) return;
  const DiffRow &before = *pair.before, &after = *pair.after;
  const auto is_too_slow = [&](double old_us, double new_us) {
    return 100 * (new_us / old_us - 1) > *summary_.max_slowdown + kSlack;
  };
  const bool is_measured = before.measured_us && after.measured_us;
  const bool is_estimated = before.has_sure_time() && after.has_sure_time();
  // The same whole answer takes the same time, even where nothing estimates it or only one side recorded an estimate.
  const bool is_same_answer =
      difference.changes.empty() && before.is_whole && after.is_whole && before.surely_fails == after.surely_fails;
  if (is_same_answer && (before.is_time_recorded != after.is_time_recorded || !(before.time_us || after.time_us)))
    return;

  const bool has_times = is_estimated || is_measured;
  const bool is_slower = (is_estimated && is_too_slow(*before.time_us, *after.time_us)) ||
                         (is_measured && is_too_slow(*before.measured_us, *after.measured_us));
  if (before.surely_fails) {
    // A mended tiling may be slower than the broken one was.
    difference.is_regression = after.surely_fails && is_slower;
    return;
  }
  if (!after.surely_fails && !has_times) difference.not_compared = why_untimed(before, after);
  difference.is_regression = after.surely_fails || !difference.not_compared.empty() || is_slower;
}

void Diff::for_each(DifferenceKind kind, const std::function<void(const Difference&)>& take) const {
  for (const Pair& pair : pairs_[kind]) take(difference_of(pair));
}

}  // namespace tilingcalc
