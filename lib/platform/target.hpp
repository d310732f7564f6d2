// From a request's `soc`, `platform` and `compiled_json` to the chip that it runs on.
#pragma once

#include <string>
#include <vector>

#include "tilingcalc/core/request.hpp"
#include "tilingcalc/platform/profile.hpp"

namespace tilingcalc {

struct Target {
  // What the contexts are given.
  ProfilePtr platform;
  std::string compiled_json;
  // The platform as the compiled JSON leaves it: what a Matmul is tiled for.
  ProfilePtr chip;
  std::vector<std::string> notes;
};

// A `soc` wins over a `platform` of another name, since it comes from a row and the profile from a flag.
// A file is read once. The reference lasts until this thread asks for another target.
// Throws InputError.
const Target& target_of(const Request& request);

}  // namespace tilingcalc
