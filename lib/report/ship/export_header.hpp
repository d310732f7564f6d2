// The headers that `export` writes for production code. docs/ship.md describes what they define.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "tilingcalc/op/dynamic_m.hpp"

namespace tilingcalc {

struct ExportedFunction {
  std::string name;  // from identifier_from()
  // There is one for each chip, and none has a failure.
  std::vector<DynamicM> plans;
};

// `command` is the one that made the header. Both throw InputError when two things would have one name.
std::string host_header(std::span<const ExportedFunction> functions, std::span<const std::string> command);
// Each plan must be for one M. Throws InputError too for a chip that has no constant tilings.
std::string constant_header(std::span<const ExportedFunction> functions, std::span<const std::string> command);

}  // namespace tilingcalc
