#include "tilingcalc/cann/logged_errors.hpp"

#include <utility>

namespace tilingcalc {
namespace {

constexpr size_t kMostErrors = 8;

thread_local LoggedErrors* innermost_errors = nullptr;

}  // namespace

LoggedErrors::LoggedErrors() : outer_(std::exchange(innermost_errors, this)) {}
LoggedErrors::~LoggedErrors() { innermost_errors = outer_; }
LoggedErrors* LoggedErrors::current() { return innermost_errors; }

void LoggedErrors::add(const std::string& text) {
  for (std::string& known : texts_) {
    if (text.find(known) != std::string::npos) known = text;
    if (known.find(text) != std::string::npos) return;
  }
  if (!text.empty() && texts_.size() < kMostErrors) texts_.push_back(text);
}

}  // namespace tilingcalc
