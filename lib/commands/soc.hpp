// `soc`: lists the chips, or prints one chip's profile.
#pragma once

#include "tilingcalc/commands/input_encoding.hpp"
#include "tilingcalc/commands/output.hpp"

namespace tilingcalc {

struct SocArguments {
  Request chip;
  OutputOptions output;
  InputEncoding encoding;
};

// Throws InputError for bad usage or input.
Status execute(const SocArguments& arguments);

}  // namespace tilingcalc
