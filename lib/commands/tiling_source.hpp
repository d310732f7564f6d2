// From a file and the flags that go with it to reviewed tilings, for the commands that take anyone's tiling.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tilingcalc/commands/invocation.hpp"

namespace tilingcalc {

// A flag may ask how the entry's tiling would run on another chip or kernel, and then replaces what the file says.
// Gives a note for each such flag. Throws InputError for one that describes another matmul.
std::vector<std::string> obey_flags(Request flags, Case& entry, Targets& targets);

// Streams the FILE. A record's extras gain its `line` and, in a dump, its `offset`. Throws InputError when the file
// holds no tiling, or only one and that cannot be reviewed; among others such a tiling is an `invalid` record.
void for_each_reviewed(Invocation& call, const std::function<void(Checked, bool is_alone)>& take);

// Tiles the request that the flags give, makes the edits, and reviews the result.
Checked review_flags(Invocation& call, const ReviewOptions& options);

}  // namespace tilingcalc
