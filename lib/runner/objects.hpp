// Compiling one source to an object, through the cache.
//
// An object is named by the compiler's description of itself, the flags, and the preprocessed source. So whatever
// changes the text that the compiler would read also changes the name, and we need no rules of our own about headers.
#pragma once

#include <functional>
#include <set>

#include "tilingcalc/runner/cache.hpp"
#include "tilingcalc/runner/sources.hpp"

namespace tilingcalc {

struct CompiledSource {
  std::filesystem::path source;
  // Empty when it does not compile, and `messages` then say why.
  std::filesystem::path object;
  std::string messages;
  // The folders of the source and of the headers that it includes, without those of the system.
  std::set<std::filesystem::path> folders;
  bool was_cached = false;
  // Whether the setters of its tiling fields check their values.
  bool checks_widths = true;
};

// It uses $CXX or c++. Its members throw InputError when that cannot be started, or the objects do not link.
class Compiler {
 public:
  // Gives the include root that has a header which a source could not find, or else an empty path.
  using RootFinder =
      std::function<std::filesystem::path(const std::string& header, const std::filesystem::path& source)>;

  Compiler(const Cache& cache, Paths include_roots, const std::vector<std::string>& definitions, RootFinder find_root);

  // Compiles several at a time.
  std::vector<CompiledSource> compile(const Paths& sources) const;
  // Gives a shared library.
  std::filesystem::path link(const Paths& objects) const;

 private:
  CompiledSource compile_one(const std::filesystem::path& source) const;
  // The form of setter is one of those in register/tilingdata_base.h.
  CompiledSource compile_with(const std::filesystem::path& source, const Paths& roots,
                              const std::string& setter = "OVERLOADED") const;

  const Cache& cache_;
  std::vector<std::string> command_, flags_;
  // A digest of the compiler's version, target, built-in options and macros.
  std::string identity_;
  bool is_clang_ = false;
  Paths include_roots_;
  std::filesystem::path shipped_root_;
  RootFinder find_root_;
};

}  // namespace tilingcalc
