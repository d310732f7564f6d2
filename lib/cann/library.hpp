// Telling, without loading it, whether a library was built against our headers. One built against CANN's uses the
// same names for classes of another layout, and would corrupt memory.
#pragma once

#include <string>

namespace tilingcalc {

// Throws InputError, saying what the file is instead.
void expect_our_library(const std::string& path);

}  // namespace tilingcalc
