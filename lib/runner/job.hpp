// What passes between the command and the child process that runs an operator. Both are the same program, and share
// one file in memory: the job goes in, and the child overwrites it with a reply each time that it gets further.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tilingcalc/cann/answers/recorded_answers.hpp"
#include "tilingcalc/core/record.hpp"
#include "tilingcalc/matmul/choose/measured.hpp"
#include "tilingcalc/matmul/choose/solve.hpp"
#include "tilingcalc/op/description.hpp"
#include "tilingcalc/runner/compile.hpp"

namespace tilingcalc {

struct Job {
  BuiltOperator built;
  Value chip;  // its settings
  // Without one the library is only loaded.
  std::optional<OpDescription> op;
  std::string compiled_json;
  // For every GetTiling, over what its setters said.
  Request options;
  SearchOptions search;
  // What `search` pointed to in the command.
  std::vector<TimedTiling> timings;
  std::vector<RecordedAnswer> answers;
};

struct Reply {
  // What was running when the child last wrote, such as "the tiling function". Empty once it has finished.
  std::string stage;
  // What an InputError said.
  std::string refusal;
  Record record;
};

// Each replaces the file's content.
void write_message(int file, const Job& job);
void write_message(int file, const Reply& reply);

// Empty when the file holds anything else.
std::optional<Job> read_job(int file);
std::optional<Reply> read_reply(int file);

}  // namespace tilingcalc
