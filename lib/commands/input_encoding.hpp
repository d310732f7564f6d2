// --encoding. It names the encoding of a command's FILE and of --measured and --answers. In a call without a FILE, it
// is also that of the chip's files.
#pragma once

#include <string>

#include "tilingcalc/platform/target.hpp"

namespace tilingcalc {

// Gives what InputFile and Targets take, which is empty for UTF-8. Throws InputError for an unknown name.
std::string parse_encoding(const std::string& name);

class InputEncoding {
 public:
  void choose(const std::string& name);

  const std::string& name() const { return name_; }
  // Gives the name for a file other than the FILE, which is then known to have used it.
  const std::string& use() {
    is_unused_ = false;
    return name_;
  }
  // `path` is the FILE, and empty in a call without one.
  Targets targets_for(const std::string& path) const { return Targets(path.empty() ? name_ : ""); }
  void warn_if_unused(const std::string& path, const Targets& targets) const;

 private:
  std::string name_;
  bool is_unused_ = false;
};

}  // namespace tilingcalc
