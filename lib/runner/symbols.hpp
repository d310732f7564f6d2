// What compiled code defines and what it still needs, as `nm` tells. Each function throws InputError if that fails.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace tilingcalc {

using Symbols = std::set<std::string>;

// Leaves out inline functions and templates unless `weak_too`, since any number of objects may define those.
Symbols defined_symbols(const std::vector<std::filesystem::path>& objects, bool weak_too);

// The symbols that neither the library, nor the system's libraries, nor this program defines.
Symbols unresolved_symbols(const std::filesystem::path& library);

// Gives the symbol unchanged if it is no C++ name.
std::string demangled(const std::string& symbol);

// The word that a source must hold in order to define the symbol: "run" for ns::Tiler<int>::run(), and "Tiler" for its
// constructor or its vtable.
std::string defining_word(const std::string& symbol);

}  // namespace tilingcalc
