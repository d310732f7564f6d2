// Finding the flags that had no effect, so that each draws a warning.
#pragma once

#include <string_view>

#include "tilingcalc/core/record.hpp"
#include "tilingcalc/input/read_cases.hpp"
#include "tilingcalc/platform/target.hpp"

namespace tilingcalc {

inline constexpr const char* kUbMeansMix = "an operand in UB means mix mode on this chip";

void warn_unused(std::string_view flag, std::string_view reason);

// Watches the request flags and --offset over all the rows of a call.
class FlagWatch {
 public:
  // For a flag with several values, pass any one of them.
  FlagWatch(Request flags, Targets& targets, Offset offset = {})
      : flags_(std::move(flags)), targets_(targets), offset_(offset) {}

  // `own` holds the keys that the input settles for one row, which leaves nothing for their flags to do.
  void note_row(const Request& own);
  void note_dump(const Case& entry);
  void note_result(const Record& record);
  void warn() const;

 private:
  bool reaches(const Request& own, Key key) const;
  std::string reason_against(Key key) const;

  Request flags_;
  Targets& targets_;
  Offset offset_;
  EnumArray<Key, bool, kKeys.size()> reached_{}, met_its_switch_{};
  bool has_rows_ = false, has_results_ = false, has_matmul_ = false, has_dump_ = false, has_cube_mode_ = false;
};

}  // namespace tilingcalc
