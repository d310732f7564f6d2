// From a file and the flags that go with it to checked tilings, for the commands that take anyone's tiling.
#pragma once

#include <functional>
#include <string>

#include "tilingcalc/commands/input_encoding.hpp"
#include "tilingcalc/commands/unused_flags.hpp"
#include "tilingcalc/input/read_cases.hpp"
#include "tilingcalc/matmul/review/check.hpp"

namespace tilingcalc {

struct TilingSource {
  // "-" is standard input.
  std::string path;
  Offset offset;
  InputEncoding encoding;
  CheckOptions options;
};

// Streams the file, and then warns of the flags that had no effect.
// A record's extras gain its `line` and, in a dump, its `offset`. Throws InputError when the
// file holds no tiling, or just one that cannot be read; among others such a one is an `invalid` record.
void for_each_checked(const TilingSource& source, Targets& targets, const std::function<void(Checked)>& take);

// check_tiling, which also keeps the key and the workspace of the built-in operator in step with the edits.
Checked check_record(Record record, const CheckOptions& options, const Request& implied = {});

// Replays the tiling, or notes why it cannot be.
void verify(Checked& checked);

}  // namespace tilingcalc
