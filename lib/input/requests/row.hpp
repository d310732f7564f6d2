// What every reader of requests gives: rows, one at a time and in the file's order. A row that cannot be read is
// still a row, so that it keeps its place in the output and the rest go on.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "tilingcalc/core/record_keys.hpp"
#include "tilingcalc/core/request.hpp"
#include "tilingcalc/core/value.hpp"
#include "tilingcalc/platform/target.hpp"

namespace tilingcalc {

struct OpDescription;

struct RequestRow {
  int64_t line = 0;  // 0 for a row from flags
  Request request;
  // For a user's operator, the call that the file describes; `request` then has no shape.
  std::shared_ptr<const OpDescription> call;
  // Why it could not be read.
  std::string error;
  std::vector<std::string> notes;
  // An object of the other columns, for the output.
  Value carried;
};

// Whose calls to pick out of a file that names operators.
enum class Wanted : uint8_t { known_matmuls, custom_matmuls_too, user_operator };

inline constexpr const char* kCommentedOut = "commented out";

struct RequestReading {
  std::string source;  // for messages
  Wanted wanted = Wanted::known_matmuls;
  std::string user_operator;     // what --op names: its type in a profile, or that of a table without types
  Request flags;                 // those with one value
  bool flags_name_chip = false;  // with one value or several
  std::function<void(RequestRow)> take;
  // Gets a whole message, with its place.
  std::function<void(const std::string&)> remark;

  // The rows that were left out, by what they are: an operator's name, "disabled" or kCommentedOut.
  std::map<std::string, int64_t> skipped;
  Targets* targets = &default_targets();
  // Gets the time of each matmul of a profile that is left out, under a name for its kind. It is called with an empty
  // name first, to say that the file is a profile.
  std::function<void(const std::string&, double)> skip_timed = [](const std::string& /*kind*/, double /*us*/) {};

  void skip(std::string_view what);
  // "5 rows (3 Add, 2 Cast)", the commonest first.
  std::string skipped_text() const;
};

}  // namespace tilingcalc
