// From a file and the flags that go with it to reviewed tilings, for the commands that take anyone's tiling.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tilingcalc/commands/input_encoding.hpp"
#include "tilingcalc/input/read_cases.hpp"
#include "tilingcalc/matmul/choose/solve.hpp"
#include "tilingcalc/matmul/review/given.hpp"

namespace tilingcalc {

struct TilingSource {
  // "-" is standard input.
  std::string path;
  Offset offset;
  InputEncoding encoding;
  Request flags;
  std::vector<Edit> edits;
};

// Streams the file, and then warns of the flags that had no effect. A record's extras gain its `line` and, in a dump,
// its `offset`. Throws InputError when the file holds no tiling, or only one and that cannot be reviewed; among others
// such a tiling is an `invalid` record.
void for_each_reviewed(const TilingSource& source, Targets& targets, const ReviewOptions& options,
                       const std::function<void(Checked, bool is_alone)>& take);

// Tiles the request that the flags give, and makes the edits. It also warns of the flags that had no effect.
Submission submit_flags(const Request& flags, const std::vector<Edit>& edits, const SearchOptions& search,
                        Targets& targets);

}  // namespace tilingcalc
