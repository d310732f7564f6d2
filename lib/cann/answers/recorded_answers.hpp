// What CANN's GetTiling answered on another machine, and finding the answer to a call.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tilingcalc/matmul/choose/solve.hpp"

namespace tilingcalc {

// It is small and flat, since every run of an operator is sent all of them.
struct RecordedAnswer {
  // From question_of(). A list of answers is sorted by it.
  uint64_t question = 0;
  // What GetTiling returned. The tiling counts only with 0.
  int64_t returned = 0;
  Tiling tiling;

  // As solve() would give it, but with no estimate.
  Answer answer() const;
};

// A line that our program printed is known by its chip and its setters. One that was made in some other way has only a
// request, and answers every call that comes to the same problem.
uint64_t question_of(std::string_view soc, std::string_view setters);
uint64_t question_of(const Problem& problem);

// `problem` may be null. Gives null when no answer was recorded.
const RecordedAnswer* find_answer(std::span<const RecordedAnswer> answers, std::string_view soc,
                                  const std::vector<std::string>& setters, const Problem* problem);
[[noreturn]] void refuse_unrecorded(std::string_view soc, const Request& request);

// Gives an item of the list extra::kCannRequests, which `-o cann` prints.
Value cann_request(const Request& request, const std::vector<std::string>& setters);
// Says in the record that GetTiling gave CANN's answer.
void credit_cann(Record& record);

}  // namespace tilingcalc
