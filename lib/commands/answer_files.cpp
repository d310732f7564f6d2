// --answers: what CANN's GetTiling answered, as the program of `-o cann` prints it.

#include <map>

#include "tilingcalc/commands/invocation.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/file.hpp"
#include "tilingcalc/input/read_cases.hpp"

namespace tilingcalc {
namespace {

RecordedAnswer recorded_answer(const Case& line, Targets& targets) {
  if (!line.error.empty()) throw InputError(line.error);
  const Record& record = line.record;
  const Value *returned = record.extras.find(extra::kCannReturn), *setters = record.extras.find(extra::kSetters);
  if (line.tiler) throw InputError("this is a result of tilingcalc's, and not what the program of -o cann prints");
  if (returned == nullptr) throw InputError("cann_return is missing: this is not what the program of -o cann prints");
  if (record.soc.empty()) throw InputError("soc is missing");
  RecordedAnswer answer{.returned = returned->as_integer()};
  if (answer.returned == 0) {
    if (!record.tiling || record.known != kAllFields) throw InputError("cann_return is 0, but the tiling is not whole");
    answer.tiling = *record.tiling;
  }
  answer.question = setters != nullptr ? question_of(record.soc, setters->as_text())
                                       : question_of(to_problem(record.request, targets.of(record.request)->chip));
  return answer;
}

}  // namespace

std::vector<RecordedAnswer> read_answers(const Arguments& arguments, Targets& targets) {
  std::map<uint64_t, std::pair<RecordedAnswer, std::string>> by_question;
  for (const std::string& path : arguments.answer_files) {
    Reading reading{
        .source = source_name(path), .sought = Sought::tilings, .remark = print_diagnostic, .targets = &targets};
    reading.take = [&](const Case& line) {
      const std::string place = place_in(reading.source, line.line);
      at_place(place, [&] {
        const RecordedAnswer answer = recorded_answer(line, targets);
        const auto& [first, first_place] = by_question.try_emplace(answer.question, answer, place).first->second;
        if (first.returned != answer.returned || first.tiling != answer.tiling) {
          throw InputError(first_place + " has another answer to the same request; keep those of one CANN version");
        }
      });
    };
    InputFile file(path, arguments.encoding);
    read_cases(file, reading);
  }
  std::vector<RecordedAnswer> answers;
  answers.reserve(by_question.size());
  for (const auto& entry : by_question) answers.push_back(entry.second.first);
  return answers;
}

}  // namespace tilingcalc
