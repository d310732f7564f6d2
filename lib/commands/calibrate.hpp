// `calibrate`: fits a chip's profile to times from a device.
#pragma once

#include <string>
#include <vector>

#include "tilingcalc/commands/input_encoding.hpp"
#include "tilingcalc/commands/output.hpp"

namespace tilingcalc {

struct CalibrateArguments {
  std::vector<std::string> files;
  Request flags;
  InputEncoding encoding;
  OutputOptions output{.format = "yaml"};
};

// Throws InputError for bad usage or input.
Status execute(const CalibrateArguments& arguments);

}  // namespace tilingcalc
