#include "tilingcalc/cann/library.hpp"

#include <elf.h>

#include <filesystem>

#include "register/op_impl_registry.h"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/file.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {

void expect_our_library(const std::string& path) {
  constexpr size_t kLibraryBytes = size_t{512} << 20;
  if (!std::filesystem::is_regular_file(path)) throw InputError(printable(path), "no such file");
  const std::string bytes = read_file(path, kLibraryBytes);
  if (!bytes.starts_with(ELFMAG)) throw InputError(printable(path), "not a shared library; for sources, use --source");
  if (bytes.find(TILINGCALC_ABI) != std::string::npos) return;
  if (bytes.find(TILINGCALC_OTHER_STD) != std::string::npos) {
    throw InputError(printable(path),
                     "build it again without _GLIBCXX_USE_CXX11_ABI=0 or _GLIBCXX_DEBUG, or use --source");
  }
  throw InputError(printable(path),
                   bytes.find(TILINGCALC_ABI_FAMILY) != std::string::npos
                       ? "built against another version of tilingcalc's headers; build it again"
                       : "not built against tilingcalc's headers. A library built against CANN cannot be loaded, since "
                         "its classes have another layout; give its sources with --source");
}

}  // namespace tilingcalc
