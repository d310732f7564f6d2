// Two files of results, paired by request. The old file is held and the new one streams past it, so time and memory
// grow with the rows and no faster. Where a request comes several times, equal answers pair first and the rest in
// order.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tilingcalc/core/file.hpp"
#include "tilingcalc/report/diff/row.hpp"

namespace tilingcalc {

struct DiffOptions {
  Request flags;
  Offset offset;
  std::vector<std::string> ignored;
  // It is in percent. With it, only a regression is a failure.
  std::optional<double> max_slowdown;
  // What is suspect is a regression too.
  bool strict = false;
  Targets* targets = &default_targets();
  // It gets each entry of both files first, and may change it.
  std::function<void(Case&)> prepare;
};

// Reads a text such as "5%". Throws InputError.
double parse_percentage(std::string_view text);

enum class DifferenceKind : uint8_t { changed, removed, added };
inline constexpr std::array kDifferenceKinds{DifferenceKind::changed, DifferenceKind::removed, DifferenceKind::added};

constexpr std::string_view name_of(DifferenceKind kind) {
  return std::array{"changed", "removed", "added"}[static_cast<size_t>(kind)];
}

// An empty text is a value that the side lacks.
struct FieldChange {
  std::string_view name, before, after;
};

// Its texts are views into the Diff.
struct Difference {
  std::vector<std::pair<std::string_view, std::string_view>> request;
  std::string_view name;
  std::vector<FieldChange> changes;
  std::optional<double> time_before, time_after;
  // It is slower than max_slowdown allows, no longer ok, gone, not comparable, or under `strict` suspect.
  bool is_regression = false;
  // It says why the result may be worse than its estimate shows, and is otherwise empty.
  std::string_view suspicion;
  // It says why the gate could not compare the times, and is otherwise empty.
  std::string_view not_compared;

  // It is in percent.
  std::optional<double> slowdown() const;
};

struct DiffSummary {
  int64_t same = 0, regressions = 0;
  EnumArray<DifferenceKind, int64_t, kDifferenceKinds.size()> counts{};
  std::optional<double> max_slowdown;
  bool strict = false;
  std::vector<std::string> notes;

  bool differs() const { return counts != decltype(counts){}; }
  bool has_pairs() const { return same + counts[DifferenceKind::changed] != 0; }
  bool fails() const { return !has_pairs() || (max_slowdown ? regressions != 0 : differs()); }
};

struct DiffInput {
  InputFile& stream;
  std::string source;
};

class Diff {
 public:
  // Throws InputError, with its place, for anything that cannot be read.
  Diff(const DiffInput& before, const DiffInput& after, const DiffOptions& options);

  const DiffSummary& summary() const { return summary_; }
  // The differences come in the order of the new file, and removed ones in that of the old.
  void for_each(DifferenceKind kind, const std::function<void(const Difference&)>& take) const;

 private:
  struct Pair {
    const DiffRow *before, *after;
  };

  // Gives the tiler revisions that the file names.
  std::string read(const DiffInput& input, const DiffOptions& options, const std::function<void(DiffRow)>& take);
  void pair_the_rest(std::vector<bool> paired);
  void add_pair(DifferenceKind kind, const Pair& pair, const Difference& difference);
  void compare(const Pair& pair, Difference& difference, std::set<uint32_t>* one_sided) const;
  void hold_to_limit(const Pair& pair, Difference& difference) const;
  // `one_sided` gets the names that could not be compared.
  Difference difference_of(const Pair& pair, std::set<uint32_t>* one_sided = nullptr) const;

  DiffRowMaker maker_;
  std::deque<DiffRow> before_, after_;
  EnumArray<DifferenceKind, std::vector<Pair>, kDifferenceKinds.size()> pairs_;
  DiffSummary summary_;
  int64_t suspects_passed_ = 0, not_compared_ = 0;
  // How many more results the new file has in each state of L2.
  EnumArray<L2State, int64_t, 2> l2_change_{};
};

}  // namespace tilingcalc
