// An author's own operators, compiled or found once, then run as often as needed. Each run has a child process to
// itself, so that no crash, endless loop or static variable reaches the command or the next run.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "tilingcalc/platform/target.hpp"
#include "tilingcalc/runner/compile.hpp"
#include "tilingcalc/runner/job.hpp"
#include "tilingcalc/runner/process.hpp"

namespace tilingcalc {

struct OperatorCode {
  // One or the other.
  Sources sources;
  std::string library;
  Seconds timeout{10};
};

// For a program that was linked by tilingcalc_hosts_operators() and heeds serve.hpp: the child is that program again.
class UserOperator {
 public:
  // Throws InputError when the code does not compile or load, or registers no tiling function. Code that has
  // folders for several architectures is built for each when it is first run, and throws then.
  explicit UserOperator(OperatorCode code);
  ~UserOperator();

  // The request's kernel settings, pins and limits go to every GetTiling. An empty type means the
  // only operator there is. Throws InputError when the description does not suit it. Safe from several threads.
  Record run(const OpDescription& op, const Target& target, const Request& request,
             const SearchOptions& search = {}) const;

 private:
  struct Library {
    BuiltOperator built;
    // A library of the cache is held open and named by its descriptor, so that trimming the cache cannot take it away.
    int descriptor = -1;
    // It has a finding if loading the library failed.
    Record loaded;
    // It is set when the library cannot be used.
    std::string refusal;
  };

  const Library& library_for(const Profile& chip) const;
  void load(Library& library, const Profile& chip) const;
  Record run_child(const Job& job) const;

  OperatorCode code_;
  std::optional<Cache> cache_;
  bool depends_on_chip_ = false;
  mutable std::mutex mutex_;
  // By the chip's architecture folders.
  mutable std::map<std::vector<std::string>, Library> libraries_;
};

}  // namespace tilingcalc
