// What the commands that tile or review have in common: the chips, the search with the files that steer it, and the
// watch for flags that had no effect.
#pragma once

#include <vector>

#include "tilingcalc/cann/answers/recorded_answers.hpp"
#include "tilingcalc/commands/arguments.hpp"
#include "tilingcalc/commands/trial_folder.hpp"
#include "tilingcalc/commands/unused_flags.hpp"
#include "tilingcalc/matmul/choose/measured.hpp"

namespace tilingcalc {

// Reads --measured, and warns of the rows that are left out, such as those of a chip that the flags do not name. The
// flags fill in what a row leaves open.
std::vector<TimedTiling> read_timings(const Arguments& arguments, Targets& targets);
// Reads --answers.
std::vector<RecordedAnswer> read_answers(const Arguments& arguments, Targets& targets);

class Invocation {
 public:
  // Throws InputError for a wrong chip, --trial, --measured or --answers.
  explicit Invocation(const Arguments& given);

  // Says how the FILE is read for its requests. The caller adds where they go.
  Reading reading_of_requests();
  void note_result(const Record& record);
  void warn_of_unused_flags() const;

  const Arguments& arguments;
  Targets targets;
  SearchOptions search;
  FlagWatch watch;
  TrialFolder trial;
  bool has_used_timings = false, has_read_model = false;

 private:
  std::vector<TimedTiling> timings_;
  std::vector<RecordedAnswer> answers_;
};

}  // namespace tilingcalc
