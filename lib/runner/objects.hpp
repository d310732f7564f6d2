// Compiling one source to an object, through the cache.
//
// A recipe (the source, the flags, our headers) names the list of files that the compiler read last time. The recipe
// and those files' contents name the object. So an unchanged source needs no compiler, not even to find its headers.
#pragma once

#include <map>
#include <mutex>

#include "tilingcalc/runner/cache.hpp"
#include "tilingcalc/runner/sources.hpp"

namespace tilingcalc {

struct CompiledSource {
  std::filesystem::path source;
  // Empty when it does not compile, and `messages` then say why.
  std::filesystem::path object;
  std::string messages;
  // The source, and its headers but for the system's.
  std::vector<std::string> inputs;
  bool was_cached = false;
};

// It uses $CXX or c++. Its members throw InputError when that cannot be started, or the objects do not link.
class Compiler {
 public:
  Compiler(const Cache& cache, Paths include_roots, const std::vector<std::string>& definitions);

  // Several at a time.
  std::vector<CompiledSource> compile(const Paths& sources);
  // Gives a shared library.
  std::filesystem::path link(const Paths& objects) const;

 private:
  CompiledSource compile_one(const std::filesystem::path& source);
  std::vector<std::string> flags_for(const std::filesystem::path& source) const;
  // Both are empty when a file is gone.
  std::string state_of(const std::string& input);
  std::string object_name(const std::string& recipe, const std::vector<std::string>& inputs);

  const Cache& cache_;
  std::vector<std::string> command_, flags_;
  Paths include_roots_;
  std::filesystem::file_time_type start_ = std::filesystem::file_time_type::clock::now();
  std::mutex mutex_;
  std::map<std::string, std::string> states_;
};

// The prerequisites of the Make rule that -MMD writes.
std::vector<std::string> prerequisites_in(std::string_view rule);

}  // namespace tilingcalc
