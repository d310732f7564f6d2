// Seeded requests from the whole request space: every chip, type, format, mode, pin and limit. Most are feasible.
// The property tests and the soak run share them.
#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/request.hpp"
#include "tilingcalc/platform/profile.hpp"

namespace tilingcalc::tools {

class RandomRequests {
 public:
  // M, N and K are spread evenly over the powers of two up to `largest`.
  explicit RandomRequests(uint64_t seed, int64_t largest = limits::kMaxSize);

  // Never one that to_problem refuses.
  Request next();

 private:
  // The standard distributions differ between libraries; the engine does not.
  int64_t below(int64_t count) { return static_cast<int64_t>(engine_() % static_cast<uint64_t>(count)); }
  bool one_in(int64_t count) { return below(count) == 0; }
  int64_t size_up_to(int64_t most);
  template <typename Enum>
  Enum member_of(EnumSet<Enum> set);

  void draw_operands(Request& request, const Profile& chip);
  void draw_modes(Request& request, const Profile& chip);
  void draw_shape(Request& request);
  void draw_limits(Request& request, const Profile& chip);

  std::mt19937_64 engine_;
  int64_t largest_;
  std::vector<std::vector<ProfilePtr>> families_;
};

// As parse_request takes it, to reproduce a failure.
std::string settings_text(const Request& request);

}  // namespace tilingcalc::tools
