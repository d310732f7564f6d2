#include "tilingcalc/input/tilings/heading.hpp"

#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/op/tiling_key.hpp"

namespace tilingcalc {

std::optional<Request> request_in_title(std::string_view line) {
  constexpr std::string_view kBeforeChip = " (M x N x K) on ";
  const size_t at = line.find(kBeforeChip);
  if (at == std::string_view::npos) return std::nullopt;
  line.remove_prefix(at + kBeforeChip.size());
  // Today's output says on its next line where the inputs start. Earlier releases did not, and took them to be in L2.
  return Request().set(Key::l2, L2State::warm).parse(Key::soc, line.substr(0, line.find_first_of(":.")));
}

bool says_cold_l2(std::string_view line) {
  line = trim(line);
  return line.starts_with("A ") && line.find(", L2 cold") != std::string_view::npos;
}

Request request_in_key_line(std::string_view line) {
  constexpr std::string_view kBeforeKey = "Tiling key ";
  if (!trim(line).starts_with(kBeforeKey)) return {};
  line = trim(trim(line).substr(kBeforeKey.size()));
  // A user's operator has keys of its own, which we print without words.
  const size_t words = line.find(" (");
  uint64_t key = 0;
  return words != std::string_view::npos && spells(line.substr(0, words), key) ? request_in_tiling_key(key) : Request();
}

}  // namespace tilingcalc
