// The vendor's API has no room for our options or our results. While a TilingScope lives, every GetTiling on its
// thread takes options from it and leaves its request and answer there, for the built-in operator and a user's alike.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tilingcalc/matmul/choose/solve.hpp"

namespace optiling {
class TilingDef;
}

namespace tilingcalc {

struct TilingCall {
  // What the setters and the scope's options came to.
  Request request;
  // Empty when they made no request at all; the answer's finding then says why.
  std::optional<Problem> problem;
  Answer answer;
  // Setters that were refused, and what was assumed.
  std::vector<std::string> notes;
  // What the tiler object had been told, as C++ statements. They are kept only for SearchOptions::involves_cann().
  std::vector<std::string> setters;
  // What CANN's GetTiling returned, if the answer is a recorded one.
  std::optional<int64_t> cann_return;
};

class TilingScope {
 public:
  TilingScope();
  ~TilingScope();
  TilingScope(const TilingScope&) = delete;
  TilingScope& operator=(const TilingScope&) = delete;

  // The innermost on this thread, or null.
  static TilingScope* current();

  // Each key that is set here replaces what the setters gave.
  Request options;
  SearchOptions search;
  // The exact part, for tilers that are told only a family. May be null.
  ProfilePtr chip;
  // The code will ship with CANN's GetTiling, so ours must not choose the BatchNum that CANN's leaves at 0.
  bool ships_with_cann = false;

  std::vector<TilingCall> calls;
  // What the tiling APIs beyond Matmul's refused, or answered with a doubt.
  std::vector<Finding> findings;
  // The first few errors that the operator logged, whatever the log level. They say why it refuses a call.
  std::vector<std::string> logged_errors;
  // For each key that GET_TPL_TILING_KEY made, why no kernel has it. The text is empty for a good key.
  std::map<uint64_t, std::string> key_faults;

  // Called when a macro-defined tiling struct is saved to an address, or pointed at one.
  std::function<void(const optiling::TilingDef&, const void* address)> on_struct_saved;
  // Called when the setter of such a struct is given a value that its field cannot hold.
  std::function<void(const std::string& message, const char* file, int line)> on_value_too_wide;

 private:
  TilingScope* outer_;
};

}  // namespace tilingcalc
