// The keys of the vendor's platform files that are a profile's numbers, for reading such a file and for answering as
// one.
#pragma once

#include <array>
#include <string_view>

#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/spellings.hpp"
#include "tilingcalc/platform/profile.hpp"

namespace tilingcalc {

struct PlatformFigure {
  std::string_view section, key;
  std::string_view setting;  // the profile's key
  int64_t Profile::*member = nullptr;
  bool required = false;  // in a file
};

// Of two keys for one number, the later wins.
inline constexpr auto kPlatformFigures = std::to_array<PlatformFigure>({
    {"version", "NpuArch", "npu_arch", &Profile::npu_arch},
    {"SoCInfo", "ai_core_cnt", "cube_cores", &Profile::cube_cores, true},
    {"SoCInfo", "cube_core_cnt", "cube_cores", &Profile::cube_cores},
    {"SoCInfo", "vector_core_cnt", "vector_cores", &Profile::vector_cores},
    {"SoCInfo", "memory_size", "memory_size", &Profile::memory_size},
    {"SoCInfo", "l2_size", "l2_size", &Profile::l2_size},
    {"AICoreSpec", "cube_freq", "clock_mhz", &Profile::clock_mhz},
    {"AICoreSpec", "l0_a_size", "l0a_size", &Profile::l0a_size, true},
    {"AICoreSpec", "l0_b_size", "l0b_size", &Profile::l0b_size, true},
    {"AICoreSpec", "l0_c_size", "l0c_size", &Profile::l0c_size, true},
    {"AICoreSpec", "l1_size", "l1_size", &Profile::l1_size, true},
    {"AICoreSpec", "ub_size", "ub_size", &Profile::ub_size, true},
    {"AICoreSpec", "bt_size", "bt_size", &Profile::bt_size},
    {"AICoreSpec", "fb0_size", "fb0_size", &Profile::fb0_size},
    {"AICoreSpec", "vector_reg_width", "vector_reg_width", &Profile::vector_reg_width},
    {"AICoreMemoryRates", "ddr_rate", "ddr_rate", &Profile::ddr_rate},
    {"AICoreMemoryRates", "l2_rate", "l2_rate", &Profile::l2_rate},
});

// Gives the profile's key for a figure's name in a platform file or in any other spelling, or else the name itself.
inline std::string_view setting_meant_by(std::string_view name) {
  for (const PlatformFigure& figure : kPlatformFigures) {
    if (same_name(name, figure.key) || same_name(name, figure.setting)) return figure.setting;
  }
  return key_meant_by(name) == Key::cores ? "cube_cores" : name;
}

}  // namespace tilingcalc
