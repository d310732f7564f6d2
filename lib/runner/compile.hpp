// Builds an operator's sources into a shared library for one architecture.
#pragma once

#include "tilingcalc/runner/cache.hpp"
#include "tilingcalc/runner/sources.hpp"

namespace tilingcalc {

struct BuiltOperator {
  std::string library;
  // The sources that were built only for a symbol. One may be another operator's, and register that too.
  std::vector<std::string> borrowed;
  // The types that OP_ADD defines in the sources that were named.
  std::vector<std::string> own_types;
  // Which checks the sources could not be given.
  std::vector<std::string> notes;
};

// A compiler's errors go to standard error. Throws InputError.
BuiltOperator build_operator(const Sources& sources, std::span<const std::string> arch_folders, const Cache& cache);

}  // namespace tilingcalc
