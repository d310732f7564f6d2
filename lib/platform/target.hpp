// From a request's `soc`, `platform` and `compiled_json` to the chip that it runs on.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "tilingcalc/core/request.hpp"
#include "tilingcalc/platform/profile.hpp"

namespace tilingcalc {

struct Target {
  // What the contexts are given.
  ProfilePtr platform;
  std::string compiled_json;
  // The platform as the compiled JSON leaves it: what a Matmul is tiled for.
  ProfilePtr chip;
  std::vector<std::string> notes;
  // The request's `platform` is for another chip than its `soc`.
  bool ignores_platform = false;
};

// Resolves the chips of one command, which makes it once and passes it down. Each chip is resolved once and each file
// read once, since a pipe can be read only once and every row should see the same content. Any thread may use it.
class Targets {
 public:
  // The files are in `encoding`, where empty is UTF-8. Past `capacity` chips or files, it forgets earlier ones.
  explicit Targets(std::string encoding = "", size_t capacity = 256)
      : encoding_(std::move(encoding)), capacity_(capacity) {}

  // A `soc` wins over a `platform` of another name, since it comes from a row and the profile from a flag.
  // Throws InputError.
  std::shared_ptr<const Target> of(const Request& request);
  bool has_read_files() const;

 private:
  Target resolve(const std::string& soc, const std::string& platform, const std::string& json);
  const std::string& text_of(const std::string& path, size_t limit);

  std::string encoding_;
  size_t capacity_;
  mutable std::mutex mutex_;
  std::map<std::array<std::string, 3>, std::shared_ptr<const Target>> targets_;
  std::map<std::string, std::string> files_;
};

// For callers that pass none down. It forgets nothing.
Targets& default_targets();

// The target from default_targets(). The reference lasts as long as the program. Throws InputError.
const Target& target_of(const Request& request);

}  // namespace tilingcalc
