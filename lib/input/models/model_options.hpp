// How a model is served, which its config.json does not say.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "tilingcalc/input/requests/sweep_axes.hpp"

namespace tilingcalc {

enum class Phase : uint8_t { decode, prefill };
inline constexpr std::array<std::string_view, 2> kPhaseNames{"decode", "prefill"};

// A name gives the bits of the weights and of the activations.
enum class Quant : uint8_t { none, w8a8, w8a16, w4a16 };
inline constexpr std::array<std::string_view, 4> kQuantNames{"none", "w8a8", "w8a16", "w4a16"};

struct ModelOptions {
  // The tokens in one forward pass, and the devices that share each layer (tensor parallelism).
  std::optional<SweepAxis> tokens, tp;
  // The devices over which whole experts are spread (expert parallelism).
  std::optional<int64_t> ep;
  std::optional<Phase> phase;
  // It overrides what the file says.
  std::optional<Quant> quant;

  bool is_given() const { return tokens || tp || ep || phase || quant; }
};

}  // namespace tilingcalc
