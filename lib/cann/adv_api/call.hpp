// What the tiling APIs beyond Matmul's share. Operators size their buffers by these functions, so they give exactly
// CANN's answers (asc-devkit 9.1.0), and like CANN they compute in 32 bits and wrap.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

#include "adv_api/functions.h"

namespace tilingcalc::adv_api {

// The sizes of the two floating types, of a data block in UB and of one vector instruction's operand, in bytes.
inline constexpr uint32_t kHalf = 2, kFloat = 4, kBlock = 32, kRepeat = 256;

constexpr uint32_t up(uint32_t value, uint32_t multiple) { return (value + multiple - 1) / multiple * multiple; }
constexpr uint32_t down(uint32_t value, uint32_t multiple) { return value / multiple * multiple; }
constexpr float ratio(uint32_t a, uint32_t b) { return static_cast<float>(a) / static_cast<float>(b); }

inline uint32_t elements(const ge::Shape& shape) { return static_cast<uint32_t>(shape.GetShapeSize()); }
inline uint32_t dim(const ge::Shape& shape, size_t index) { return static_cast<uint32_t>(shape.GetDim(index)); }
inline uint32_t last_dim(const ge::Shape& shape) { return dim(shape, shape.GetDimNum() - 1); }

// Whether this is an integer of 8 to 64 bits, or a float of 16 or 32.
bool is_sortable(ge::DataType type);
bool is_wide_integer(ge::DataType type);

// Scratch bytes: the least that a kernel works with, and the most that it gains from.
struct Scratch {
  uint32_t min = 0, max = 0;

  void give(uint32_t& max_value, uint32_t& min_value) const {
    max_value = max;
    min_value = min;
  }
};

// The architectures whose answers were recorded: those of the 910B, the 310P and the 950.
enum class Arch : uint8_t { v2201, v2002, v3510 };

// One call of a function. Its complaints are findings of the thread's TilingScope, or else go to the log.
class Call {
 public:
  // Without a platform, the chip is the TilingScope's, or else PlatformAscendCManager's.
  explicit Call(const char* function, const platform_ascendc::PlatformAscendC* platform = nullptr)
      : function_(function), platform_(platform) {}

  // Returns the condition. When it is false the function refuses, and must leave its results as they were.
  bool needs(bool condition, std::string_view what) const;
  bool needs_elements(const ge::Shape& shape) const;
  bool needs_rank(const ge::Shape& shape, size_t rank) const;
  bool needs_half_or_float(uint32_t type_size) const;
  bool needs_type_size(uint32_t type_size) const;
  // Says that the result is given, but is doubtful.
  void warn(std::string_view what) const;

  // Any other architecture counts as 2201, and draws a finding.
  Arch arch() const;
  // A key of the platform's section `version`.
  std::string version(const char* key) const;

 private:
  const char* function_;
  const platform_ascendc::PlatformAscendC* platform_;
};

// Lets `set_fields` write to the tiling-data class, whichever form the caller has.
template <typename Class, typename Plain, typename SetFields>
void fill(AscendC::EitherForm<Class, Plain> tiling, const SetFields& set_fields) {
  if (tiling.as_class != nullptr) return set_fields(*tiling.as_class);
  Class fresh;
  set_fields(fresh);
  // This also shows the struct to the TilingScope, by which `run` names its fields.
  fresh.SaveToBuffer(tiling.as_plain, sizeof(Plain));
}

}  // namespace tilingcalc::adv_api

namespace AscendC {
// The vendor's functions are written with these names.
using namespace tilingcalc::adv_api;
}  // namespace AscendC
