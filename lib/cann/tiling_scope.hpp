// The vendor's API has no room for our options or our results. While a TilingScope lives, every GetTiling on its
// thread takes options from it and leaves its request and answer there, for the built-in operator and a user's alike.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tilingcalc/matmul/choose/solve.hpp"

namespace tilingcalc {

struct TilingCall {
  // What the setters and the scope's options came to.
  Request request;
  // Empty when they made no request at all; the answer's finding then says why.
  std::optional<Problem> problem;
  Answer answer;
  // Setters that were refused, and what was assumed.
  std::vector<std::string> notes;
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

  std::vector<TilingCall> calls;
  // What the tiling APIs beyond Matmul's refused, or answered with a doubt.
  std::vector<Finding> findings;

 private:
  TilingScope* outer_;
};

}  // namespace tilingcalc
