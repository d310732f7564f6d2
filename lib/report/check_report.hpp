// What a check adds to a record, as its extras and for a person.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tilingcalc/matmul/review/review.hpp"
#include "tilingcalc/report/text_table.hpp"

namespace tilingcalc {

// Tells whether an extra is a command's commentary on a result, which the next command makes afresh.
bool is_commentary(std::string_view name);

// Gives `extras` without their commentary, and with where the tiling was found. `offset` is in bytes.
Value with_place(const Value& extras, int64_t line, std::optional<int64_t> offset);

// Gives the record with the extras `unchecked`, `assumed` and `ours`.
Record record_of(Checked checked);

// Shows one tiling in full.
std::string check_table(Checked checked, Style style);

// Shows many tilings, each as a line and its findings. What was assumed is repeated only when it changes.
class CheckList {
 public:
  explicit CheckList(Style style) : style_(style) {}
  std::string lines_for(const Checked& checked);

 private:
  Style style_;
  std::string last_caveats_;
};

}  // namespace tilingcalc
