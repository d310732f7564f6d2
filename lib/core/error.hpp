// Bad usage or input: what the command reports in one line, with exit status 2.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace tilingcalc {

class InputError : public std::runtime_error {
 public:
  explicit InputError(const std::string& message) : std::runtime_error(message) {}
  // "place: message", or the message alone for an empty place. Each level that knows more of the place adds it.
  InputError(std::string_view place, std::string_view message)
      : std::runtime_error(std::string(place).append(place.empty() ? "" : ": ").append(message)) {}
};

// "file:line", or the file alone for line 0. Text that has no name has no place.
inline std::string place_in(std::string_view source, long long line) {
  return line > 0 && !source.empty() ? std::string(source) + ":" + std::to_string(line) : std::string(source);
}

// Refuses a count of `what`, such as "columns", that exceeds its limit.
inline void expect_at_most(size_t count, size_t limit, std::string_view what, std::string_view place = "") {
  if (count > limit)
    throw InputError(place, "more than the limit of " + std::to_string(limit) + " " + std::string(what));
}

// Gives what `read` gives, and adds `place` to any InputError that it throws.
template <typename Read>
decltype(auto) at_place(std::string_view place, const Read& read) try {
  return read();
} catch (const InputError& error) {
  throw InputError(place, error.what());
}

}  // namespace tilingcalc
