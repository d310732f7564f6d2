// What CANN's GetTiling answered on another machine, and finding the answer to a call.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "tilingcalc/cann/tiling_scope.hpp"

namespace tilingcalc {

// It is small and flat, since every run of an operator is sent all of them.
struct RecordedAnswer {
  // From question_of(). A list of answers is sorted by it.
  uint64_t question = 0;
  // What GetTiling returned. The tiling counts only with 0.
  int64_t returned = 0;
  Tiling tiling;
};

// A line that our program printed is known by its chip and its setters. One that was made in some other way has only a
// request, and answers every call that comes to the same problem.
uint64_t question_of(std::string_view soc, std::string_view setters);
uint64_t question_of(const Problem& problem);

// Gives the call the answer that the search has for it. A call that has none keeps ours, so that an operator goes on
// and shows all its requests.
void take_recorded_answer(TilingCall& call, const SearchOptions& search, std::string_view soc);

// Lists the calls' requests in the record for `-o cann`. Otherwise it says there that the answers are CANN's, and
// throws InputError unless --answers had them all.
void account_for_cann(std::span<const TilingCall> calls, const SearchOptions& search, std::string_view soc,
                      Record& record);

}  // namespace tilingcalc
