// `sweep`: tiles many requests, from lists and ranges or from a file.
#pragma once

#include <string>
#include <vector>

#include "tilingcalc/commands/answer_files.hpp"
#include "tilingcalc/commands/measured_files.hpp"
#include "tilingcalc/commands/own_operator.hpp"
#include "tilingcalc/commands/sweep_run.hpp"
#include "tilingcalc/commands/trial_folder.hpp"

namespace tilingcalc {

struct SweepArguments {
  SweepPlan plan;
  OwnOperator code;
  std::vector<std::string> files;
  MeasuredFiles measured;
  AnswerFiles answers;
  TrialFolder trial;
};

// Throws InputError for bad usage or input.
Status execute(SweepArguments arguments);

}  // namespace tilingcalc
