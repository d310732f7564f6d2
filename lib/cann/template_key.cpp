#include <fmt/core.h>

#include <optional>

#include "ascendc/host_api/tiling/template_argument.h"
#include "tilingcalc/cann/log.hpp"

namespace tilingcalc::tpl {
namespace {

std::optional<uint64_t> position_in(const std::vector<Number>& listing, uint64_t value) {
  const uint64_t mode = listing[0].value;
  size_t next = 1;
  uint64_t position = 0;
  if (mode != ASCENDC_TPL_UI_LIST && next < listing.size()) {
    for (uint64_t ranges = listing[next++].value; ranges > 0 && next + 1 < listing.size(); --ranges, next += 2) {
      const uint64_t low = listing[next].value, high = listing[next + 1].value;
      if (value >= low && value <= high) return position + (value - low);
      if (high >= low) position += high - low + 1;
    }
  }
  for (; mode != ASCENDC_TPL_UI_RANGE && next < listing.size(); ++next, ++position) {
    if (listing[next].value == value) return position;
  }
  return std::nullopt;
}

uint64_t refuse(const std::string& reason) {
  log(LogLevel::error, "GET_TPL_TILING_KEY: " + reason);
  return INVALID_TILING_KEY;
}

}  // namespace

uint64_t pack_key(const std::vector<Parameter>& parameters, std::initializer_list<Number> values) {
  constexpr uint64_t kKeyBits = 64;
  uint64_t key = 0, shift = 0;
  for (size_t i = 0; i < std::min(parameters.size(), values.size()); ++i) {
    const Parameter& parameter = parameters[i];
    const uint64_t value = values.begin()[i].value;
    const std::optional<uint64_t> code = parameter.listing.empty() ? value : position_in(parameter.listing, value);
    if (!code) return refuse(fmt::format("{} is not a declared value of {}", value, parameter.name));
    if (parameter.bits > kKeyBits - shift) return refuse(fmt::format("{} is past the key's 64 bits", parameter.name));
    if (shift < kKeyBits) key |= *code << shift;
    shift += parameter.bits;
  }
  return key;
}

}  // namespace tilingcalc::tpl
