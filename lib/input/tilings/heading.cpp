#include "tilingcalc/input/tilings/heading.hpp"

#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/op/tiling_key.hpp"

namespace tilingcalc {
namespace {

constexpr std::string_view kBeforeChip = " (M x N x K) on ";

}  // namespace

std::optional<Request> request_in_title(std::string_view line) {
  const size_t at = line.find(kBeforeChip);
  if (at == std::string_view::npos) return std::nullopt;
  line.remove_prefix(at + kBeforeChip.size());
  // Today's output says on its next line where the inputs start. Earlier releases did not, and took them to be in L2.
  return Request().set(Key::l2, L2State::warm).parse(Key::soc, line.substr(0, line.find_first_of(":.")));
}

void read_heading_line(std::string_view line, std::string_view title, Request& request) {
  constexpr std::string_view kBeforeKey = "Tiling key ", kBeforeGroup = "antiquant group ";
  line = trim(line);
  // A user's operator has keys of its own, which we print without words.
  if (uint64_t key = 0; line.starts_with(kBeforeKey) && line.find(" (") != std::string_view::npos &&
                        spells(trim(without_prefix(line.substr(0, line.find(" (")), kBeforeKey)), key))
    request.fill_from(request_in_tiling_key(key));
  if (!line.starts_with("A ")) return;
  bool is_weight_only = false;
  for (std::string_view part : split(line.substr(0, line.find('.')), ',')) {
    part = trim(part);
    if (part == "L2 cold") request.set(Key::l2, L2State::cold);
    if (part.starts_with(kBeforeGroup)) request.parse(Key::antiquant_group, part.substr(kBeforeGroup.size()));
    is_weight_only = is_weight_only || (part.starts_with("B int") && !line.starts_with("A int"));
  }
  // A weight-only tiling has the sizes of the cube's matmul, so only the title has the layer's.
  const std::vector<std::string_view> words = split(title.substr(0, title.find(kBeforeChip)), ' ');
  if (!is_weight_only || words.size() < 5) return;
  request.parse(Key::m, words.end()[-5]).parse(Key::n, words.end()[-3]).parse(Key::k, words.back());
}

}  // namespace tilingcalc
