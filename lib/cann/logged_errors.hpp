// What an operator logs or reports as errors, which is how it says why it refuses a call.
#pragma once

#include <string>
#include <vector>

namespace tilingcalc {

// Collects this thread's errors while it lives, whatever the log level.
class LoggedErrors {
 public:
  LoggedErrors();
  ~LoggedErrors();
  LoggedErrors(const LoggedErrors&) = delete;
  LoggedErrors& operator=(const LoggedErrors&) = delete;

  // Of two texts of which one holds the other, only the longer is kept. Beyond the first few, none is.
  void add(const std::string& text);
  void clear() { texts_.clear(); }
  const std::vector<std::string>& texts() const { return texts_; }

  // The innermost of this thread, or null.
  static LoggedErrors* current();

 private:
  LoggedErrors* outer_;
  std::vector<std::string> texts_;
};

}  // namespace tilingcalc
