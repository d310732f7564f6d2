// `export`: writes a header that tiles every M of a range.
#pragma once

#include <string>
#include <vector>

#include "tilingcalc/commands/input_encoding.hpp"
#include "tilingcalc/commands/measured_files.hpp"
#include "tilingcalc/commands/output.hpp"
#include "tilingcalc/input/models/model_options.hpp"
#include "tilingcalc/op/dynamic_m.hpp"

namespace tilingcalc {

struct ExportArguments {
  std::string path, name;
  // These are the request flags but --m. Only the chip may have several values.
  std::vector<SweepAxis> axes;
  bool has_range = false, is_constant = false;
  DynamicMOptions options;
  ModelOptions model;
  MeasuredFiles measured;
  InputEncoding encoding;
  OutputOptions output;
  std::vector<std::string> command_line;
};

// Throws InputError for bad usage or input.
Status execute(ExportArguments arguments);

}  // namespace tilingcalc
