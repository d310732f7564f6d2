// A tiling that a file gives, made ready for the review. A file seldom says all that the review needs, so the request
// is completed from the flags, from the tiling's own fields, and last from defaults. Every guess is listed.
#pragma once

#include <string>
#include <vector>

#include "tilingcalc/matmul/review/edit.hpp"
#include "tilingcalc/matmul/review/review.hpp"
#include "tilingcalc/platform/target.hpp"

namespace tilingcalc {

struct GivenOptions {
  // They fill in the keys that the record leaves out.
  Request flags;
  // What the form of the record's file suggests. It yields to the flags.
  Request implied;
  std::vector<Edit> edits;
  Targets* targets = &default_targets();
};

// The record's fields may hold any values. It becomes `invalid` when no problem can be made of it.
Submission submit_given(Record record, const GivenOptions& options = {});

// Names the chip or the input type, with its flag, if nothing states it. No verdict can be trusted without both.
std::string unstated_essentials(const Record& record, const GivenOptions& options);

// The request with the shape, bias, batch and MX that the record's fields show, where it has none of its own.
Request with_keys_from_fields(Request request, const Record& record);

}  // namespace tilingcalc
