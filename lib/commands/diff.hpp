// `diff`: compares two files of results, request by request.
#pragma once

#include <string>

#include "tilingcalc/commands/output.hpp"
#include "tilingcalc/report/diff/diff.hpp"

namespace tilingcalc {

struct DiffArguments {
  std::string old_path, new_path, old_encoding, new_encoding;
  DiffOptions options;
  OutputOptions output;
};

// Throws InputError for bad usage or input.
Status execute(const DiffArguments& arguments);

}  // namespace tilingcalc
