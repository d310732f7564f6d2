// Functions that the vendor's operator repositories declare, and that only a closed library of CANN's defines.
#pragma once

#include <string>

namespace tilingcalc {

// C++ code that defines the symbol in that library's place. It is empty for a symbol that is not the library's.
std::string closed_library_stand_in(const std::string& symbol);

}  // namespace tilingcalc
