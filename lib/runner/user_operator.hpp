// An author's own operators, compiled or found once, then run as often as needed. Each run has a child process to
// itself, so that no crash, endless loop or static variable reaches the command or the next run.
#pragma once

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
  // Throws InputError when the code does not compile or load, or registers no tiling function.
  explicit UserOperator(const OperatorCode& code);

  // The request's kernel settings, pins and limits go to every GetTiling. An empty type means the
  // only operator there is. Throws InputError when the description does not suit it. Safe from several threads.
  Record run(OpDescription op, const Target& target, const Request& request, const SearchOptions& search = {}) const;

 private:
  Reply run_child(const Job& job) const;
  std::string type_meant_by(const std::string& type) const;

  std::optional<Cache> cache_;
  std::string library_;
  Seconds timeout_;
  // Of loading the library: the types, or how it failed.
  Reply loaded_;
};

}  // namespace tilingcalc
