// `matmul`: tiles one request.
#pragma once

#include <vector>

#include "tilingcalc/commands/answer_files.hpp"
#include "tilingcalc/commands/input_encoding.hpp"
#include "tilingcalc/commands/measured_files.hpp"
#include "tilingcalc/commands/output.hpp"
#include "tilingcalc/commands/trial_folder.hpp"
#include "tilingcalc/matmul/review/edit.hpp"

namespace tilingcalc {

struct MatmulArguments {
  Request request;
  SearchOptions search;
  OutputOptions output;
  InputEncoding encoding;
  std::vector<Edit> edits;
  bool verify = false;
  MeasuredFiles measured;
  AnswerFiles answers;
  TrialFolder trial;
};

// Throws InputError for bad usage or input.
Status execute(MatmulArguments arguments);

}  // namespace tilingcalc
