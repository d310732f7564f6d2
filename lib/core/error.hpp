// Bad usage or input: what the command reports in one line, with exit status 2.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace tilingcalc {

class InputError : public std::runtime_error {
 public:
  explicit InputError(const std::string& message) : std::runtime_error(message) {}
  // "place: message". Each level that knows more of the place catches and wraps.
  InputError(std::string_view place, std::string_view message)
      : std::runtime_error(std::string(place).append(": ").append(message)) {}
};

// "file:line", or the file alone for line 0.
inline std::string place_in(std::string_view source, long long line) {
  return line > 0 ? std::string(source) + ":" + std::to_string(line) : std::string(source);
}

}  // namespace tilingcalc
