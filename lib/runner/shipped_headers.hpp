// The vendor headers as they are compiled into the command, by cmake/embed_headers.cmake.
#pragma once

namespace tilingcalc {

// A path under lib/, then that file's text, and so on; each ends with a NUL, and an empty path ends them all.
// It is one array because a table of pointers would have to be relocated at every start.
extern const char kShippedHeaders[];
extern const char kShippedHeadersDigest[];

}  // namespace tilingcalc
