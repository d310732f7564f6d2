// What a rule's test reports to. The search runs the tests with no wish for words, so a test hands over the
// parts of its message and they are put together only on demand.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <type_traits>

#include "tilingcalc/core/finding.hpp"

namespace tilingcalc {

class Verdict {
 public:
  explicit Verdict(bool wants_words) : wants_words_(wants_words) {}

  // A part is text, an integer, something with a name_of(), or a function that gives text.
  template <typename... Parts>
  void report(Severity severity, const Parts&... parts) {
    severity_ = std::max(severity_, severity);
    if (wants_words_) describe(parts...);
  }
  template <typename... Parts>
  void error(const Parts&... parts) {
    report(Severity::error, parts...);
  }
  template <typename... Parts>
  void warn(const Parts&... parts) {
    report(Severity::warning, parts...);
  }

  Severity severity() const { return severity_; }
  const std::string& message() const { return message_; }

 private:
  template <typename... Parts>
  [[gnu::cold, gnu::noinline]] void describe(const Parts&... parts) {
    if (!message_.empty()) message_ += "; ";
    (append(parts), ...);
  }

  template <typename Part>
  void append(const Part& part) {
    if constexpr (std::is_integral_v<Part>) {
      message_ += std::to_string(part);
    } else if constexpr (std::is_enum_v<Part>) {
      message_ += name_of(part);
    } else if constexpr (std::is_invocable_v<Part>) {
      message_ += part();
    } else {
      message_ += part;
    }
  }

  bool wants_words_;
  Severity severity_ = Severity::none;
  std::string message_;
};

}  // namespace tilingcalc
