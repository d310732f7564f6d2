// Tilings that are written a field at a time, gathered from their assignments. A field that comes again starts the next
// tiling; in C++ only M does, and any other replaces its earlier value.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tilingcalc/input/tilings/entry.hpp"

namespace tilingcalc {

struct Assignment {
  enum class Source : uint8_t { info_log, text, cpp };

  int64_t line = 0;
  // Tilings that are written in turns are told apart by this: a process, or an object.
  std::string owner;
  // Empty for `K`, which stands for both Ka and Kb.
  std::optional<Field> field;
  std::string value;
  Source source = Source::text;
  // C++: statements that always run together have the same number.
  int branch = 0;
};

// Nothing but a tiling has these.
inline constexpr FieldSet kTellingFields{Field::singleCoreM, Field::singleCoreN, Field::singleCoreK,
                                         Field::baseM,       Field::baseN,       Field::baseK};

class FieldLists {
 public:
  // A list without any of the fields `telling` is dropped.
  FieldLists(FieldSet telling, TakeEntry take) : telling_(telling), take_(std::move(take)) {}

  void add(Assignment assignment);
  void finish();

 private:
  struct List {
    std::vector<Assignment> items;
    FieldSet seen;
    bool has_k = false;
    // How many of the last items replace an earlier one.
    size_t replacing = 0;

    bool has(const Assignment& assignment) const { return assignment.field ? seen.contains(*assignment.field) : has_k; }
    bool ends_before(const Assignment& assignment) const;
    void append(Assignment assignment);
  };

  void close(const List& list);

  FieldSet telling_;
  TakeEntry take_;
  std::map<std::string, List> lists_;
};

}  // namespace tilingcalc
