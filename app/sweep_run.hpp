// One run of `sweep`: rows from the flags and the file, through the stream, to the output and the summary.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "output.hpp"
#include "tilingcalc/input/requests/read_requests.hpp"
#include "tilingcalc/input/requests/sweep_axes.hpp"

namespace tilingcalc {

struct SweepPlan {
  std::vector<SweepAxis> axes;
  std::string path;  // empty without a file
  InputFormat input_format = InputFormat::any;
  Wanted wanted = Wanted::known_matmuls;
  std::string user_operator;

  std::function<Record(const RequestRow&)> run;
  bool rows_are_slow = false;
  size_t jobs = 1;

  OutputOptions output;
  std::vector<std::string> fields;
};

// Returns the worst status of any row. Throws InputError when the file as a whole cannot be read or the output cannot
// be written.
Status run_sweep(SweepPlan plan);

}  // namespace tilingcalc
