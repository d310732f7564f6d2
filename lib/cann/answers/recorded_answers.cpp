#include "tilingcalc/cann/answers/recorded_answers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/cann/matmul/host_setters.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/faults.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {

Answer RecordedAnswer::answer() const {
  if (returned == 0) return {.best = Candidate{tiling}};
  return {.findings = {finding_of(Fault::request, fmt::format("CANN's GetTiling returned {}", returned))}};
}

uint64_t question_of(std::string_view soc, std::string_view setters) {
  return std::hash<std::string>()(fmt::format("{}\n{}", soc, setters));
}

// The usual setters spell a problem in one way, and leave out what CANN is never told.
uint64_t question_of(const Problem& problem) {
  return question_of(problem.chip->name, "any like " + join(host_setters(problem), " "));
}

const RecordedAnswer* find_answer(std::span<const RecordedAnswer> answers, std::string_view soc,
                                  const std::vector<std::string>& setters, const Problem* problem) {
  const auto answer_to = [&](uint64_t question) {
    const auto found = std::ranges::lower_bound(answers, question, {}, &RecordedAnswer::question);
    return found != answers.end() && found->question == question ? &*found : nullptr;
  };
  const RecordedAnswer* exact = answer_to(question_of(soc, join(setters, " ")));
  return exact != nullptr || problem == nullptr ? exact : answer_to(question_of(*problem));
}

void refuse_unrecorded(std::string_view soc, const Request& request) {
  throw InputError(fmt::format(
      "--answers has no answer for {} x {} x {} (M x N x K) with these settings on {}. To record it, add -o cann to "
      "this command, and build and run the program that it prints where CANN is installed",
      request.get(Key::m), request.get(Key::n), request.get(Key::k), soc));
}

Value cann_request(const Request& request, const std::vector<std::string>& setters) {
  Value entry;
  Value& keys = entry.add("request", Value::object());
  for (const Key key : kKeys) {
    if (is_echoed(key) && request.has(key)) keys.add(std::string(name_of(key)), request.value(key));
  }
  entry.add(extra::kSetters, Value::list_of(setters));
  return entry;
}

void credit_cann(Record& record) {
  record.extras.add(extra::kTiledBy, "cann");
  record.notes.emplace_back("GetTiling gave the answers that were recorded from CANN");
}

}  // namespace tilingcalc
