// `run`: tiles the operators of a description, or a call that flags describe.
#pragma once

#include <string>
#include <vector>

#include "tilingcalc/commands/answer_files.hpp"
#include "tilingcalc/commands/input_encoding.hpp"
#include "tilingcalc/commands/measured_files.hpp"
#include "tilingcalc/commands/output.hpp"
#include "tilingcalc/commands/own_operator.hpp"

namespace tilingcalc {

struct RunArguments {
  std::vector<std::string> files;
  OwnOperator code;
  Request defaults;
  SearchOptions search;
  OutputOptions output;
  InputEncoding encoding;
  MeasuredFiles measured;
  AnswerFiles answers;
};

// Throws InputError for bad usage or input.
Status execute(RunArguments arguments);

}  // namespace tilingcalc
