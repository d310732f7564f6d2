#include "tilingcalc/cann/answers/recorded_answers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/cann/matmul/host_setters.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/faults.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

// Gives an item of the list extra::kCannRequests, which `-o cann` prints.
Value cann_request(const TilingCall& call) {
  const Request request = call.problem ? with_defaults(call.request) : call.request;
  Value entry;
  Value& keys = entry.add("request", Value::object());
  for (const Key key : kKeys) {
    if (is_echoed(key) && request.has(key)) keys.add(std::string(name_of(key)), request.value(key));
  }
  entry.add(extra::kSetters, Value::list_of(call.setters));
  return entry;
}

}  // namespace

uint64_t question_of(std::string_view soc, std::string_view setters) {
  return std::hash<std::string>()(fmt::format("{}\n{}", soc, setters));
}

// The usual setters spell a problem in one way, and leave out what CANN is never told.
uint64_t question_of(const Problem& problem) {
  return question_of(problem.chip->name, "any like " + join(host_setters(problem), " "));
}

void take_recorded_answer(TilingCall& call, const SearchOptions& search, std::string_view soc) {
  if (search.answers == nullptr) return;
  const auto answer_to = [&](uint64_t question) {
    const auto found = std::ranges::lower_bound(*search.answers, question, {}, &RecordedAnswer::question);
    return found != search.answers->end() && found->question == question ? &*found : nullptr;
  };
  const RecordedAnswer* recorded = answer_to(question_of(soc, join(call.setters, " ")));
  if (recorded == nullptr && call.problem) recorded = answer_to(question_of(*call.problem));
  if (recorded == nullptr) return;
  call.cann_return = recorded->returned;
  const Finding refusal = finding_of(Fault::request, fmt::format("CANN's GetTiling returned {}", recorded->returned));
  call.answer = recorded->returned == 0 ? Answer{.best = Candidate{recorded->tiling}} : Answer{.findings = {refusal}};
}

void account_for_cann(std::span<const TilingCall> calls, const SearchOptions& search, std::string_view soc,
                      Record& record) {
  if (!search.involves_cann() || calls.empty()) return;
  Value requests;
  for (const TilingCall& call : calls) {
    if (call.setters.empty()) throw InputError("-o cann and --answers cannot follow a tiler that is a global variable");
    if (search.lists_requests) {
      requests.push(cann_request(call));
    } else if (!call.cann_return) {
      throw InputError(fmt::format(
          "--answers has no answer for {} x {} x {} (M x N x K) with these settings on {}. To record it, add -o cann "
          "to this command, and build and run the program that it prints where CANN is installed",
          call.request.get(Key::m), call.request.get(Key::n), call.request.get(Key::k), soc));
    }
  }
  if (search.lists_requests) {
    record.extras.add(extra::kCannRequests, std::move(requests));
  } else {
    record.extras.add(extra::kTiledBy, "cann");
    record.notes.emplace_back("GetTiling gave the answers that were recorded from CANN");
  }
}

}  // namespace tilingcalc
