// Tilings that are written a field at a time, gathered from their assignments. A field that comes again starts the next
// tiling; in C++ only M does, and any other replaces its earlier value.
#pragma once

#include <bitset>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tilingcalc/input/read_cases.hpp"

namespace tilingcalc {

// Each field has its own name and its other spellings, and K comes last.
inline constexpr size_t kFieldSpellings = 2 * kFields.size() + 1;

// C++: each of these that a literal call of SetSingleShape or SetFixSplit has fixed has its size, and the others 0.
inline constexpr std::array kSizeFields{Field::singleCoreM, Field::singleCoreN, Field::singleCoreK,
                                        Field::baseM,       Field::baseN,       Field::baseK};
using FixedSizes = std::array<int32_t, kSizeFields.size()>;

struct Assignment {
  // From the least sure sign of a tiling to the surest: `baseM 128`; `t.baseM = 128;`; `tiling.baseM = 128`; and
  // `MatmulTiling: baseM = 128`.
  enum class Source : uint8_t { text, cpp, marked, info_log };

  int64_t line = 0;
  // Tilings that are written in turns are told apart by this: a process, or an object.
  std::string owner;
  // It is empty for `K`, which stands for both Ka and Kb.
  std::optional<Field> field;
  // The field's number, or a larger one for another spelling, which yields to the proper one where a print has both.
  size_t spelling = 0;
  std::string value;
  // The name as it was written, if that is only close to the field's. It is refused where the field itself is missing.
  std::string misspelling;
  // The value is a named constant, or a static tiling's -1.
  bool is_unknown = false;
  Source source = Source::text;
  // C++: statements that always run together have the same number.
  int branch = 0;
  FixedSizes fixed{};
};

class FieldLists {
 public:
  // A list is handed over with the surest source among its assignments, unless none of its fields tells of a tiling.
  using Take = std::function<void(Case, Assignment::Source)>;
  explicit FieldLists(Take take) : take_(std::move(take)) {}

  void add(Assignment assignment);
  void finish();

 private:
  struct List {
    std::vector<Assignment> items;
    std::bitset<kFieldSpellings> spellings;
    // How many of the last items replace an earlier one.
    size_t replacing = 0;

    bool ends_before(const Assignment& assignment) const;
    void append(Assignment assignment);
  };

  void close(const List& list);

  Take take_;
  std::map<std::string, List> lists_;
};

}  // namespace tilingcalc
