// What a rule's test reports to. The search runs the tests very often and needs no messages, so a test hands over the
// parts of its message, and they are put together only on demand.
#pragma once

#include <string>
#include <string_view>
#include <type_traits>

#include "tilingcalc/core/faults.hpp"

namespace tilingcalc {

class Verdict {
 public:
  explicit Verdict(bool wants_words, Fault usual = Fault::request)
      : wants_words_(wants_words), usual_(usual), gravest_(usual) {}

  // Reports the rule's usual fault. A part is text, an integer, an enum with a name_of(), or a function that gives
  // text.
  template <typename... Parts>
  void report(const Parts&... parts) {
    report_as(usual_, parts...);
  }
  template <typename... Parts>
  void report_as(Fault fault, const Parts&... parts) {
    if (severity_of(fault) > severity_) {
      severity_ = severity_of(fault);
      gravest_ = fault;
    }
    if (wants_words_) describe(parts...);
  }

  std::string_view id() const { return id_of(usual_); }
  Severity severity() const { return severity_; }
  // The gravest fault, with the messages of all. Something must have been reported.
  Finding finding() const { return finding_of(gravest_, message_); }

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
  Fault usual_, gravest_;
  Severity severity_ = Severity::none;
  std::string message_;
};

}  // namespace tilingcalc
