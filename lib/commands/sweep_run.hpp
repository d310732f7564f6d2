// One run of `sweep`: rows from the flags and the file, through the stream, to the output and the summary.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tilingcalc/commands/input_encoding.hpp"
#include "tilingcalc/commands/output.hpp"
#include "tilingcalc/input/read_cases.hpp"
#include "tilingcalc/input/requests/sweep_axes.hpp"
#include "tilingcalc/matmul/choose/solve.hpp"

namespace tilingcalc {

struct SweepPlan {
  std::vector<SweepAxis> axes;
  std::string path;  // empty without a file
  InputEncoding encoding;
  InputFormat input_format = InputFormat::any;
  Wanted wanted = Wanted::known_matmuls;
  std::string user_operator;
  ModelOptions model;

  std::function<Record(const Case&)> run;
  // For a user's operator, gives the keys that cannot reach it from this row.
  std::function<Request(const Case&)> settled_keys;
  // Gets each result, in order.
  std::function<void(const Record&)> observe;
  bool rows_are_slow = false;
  size_t jobs = 1;
  SearchOptions search;

  OutputOptions output;
  std::vector<std::string> fields;
};

// Returns the worst status of any row. Throws InputError when the file as a whole cannot be read or the output cannot
// be written.
Status run_sweep(SweepPlan plan, Targets& targets);

}  // namespace tilingcalc
