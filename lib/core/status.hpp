// How a request came out, and how many did so.
#pragma once

#include <array>
#include <cstdint>

#include "tilingcalc/core/choices.hpp"
#include "tilingcalc/core/side.hpp"

namespace tilingcalc {

// The numbers are the exit statuses.
enum class Status : uint8_t { ok = 0, failed = 1, invalid = 2 };
const Choices& choices_of(Status);
inline constexpr std::array kStatuses{Status::ok, Status::failed, Status::invalid};

struct StatusCounts : EnumArray<Status, uint64_t, kStatuses.size()> {
  uint64_t total() const { return (*this)[Status::ok] + (*this)[Status::failed] + (*this)[Status::invalid]; }
  Status worst() const {
    return (*this)[Status::invalid] > 0 ? Status::invalid : (*this)[Status::failed] > 0 ? Status::failed : Status::ok;
  }
};

}  // namespace tilingcalc
