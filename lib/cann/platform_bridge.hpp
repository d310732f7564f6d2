// Between our profiles and the vendor's platform table, in both directions.
#pragma once

#include "tiling/platform/platform_ascendc.h"
#include "tilingcalc/platform/profile.hpp"

namespace tilingcalc {

// A table that answers from the profile. Nothing is copied until a section is replaced.
fe::PlatFormInfos platform_infos(ProfilePtr profile);

// The profile that the table was made from. For a table that was filled or changed by hand: the chip or family that
// it names, with its figures laid over that. Null when it names none, or a figure is out of range.
ProfilePtr profile_of(const fe::PlatFormInfos& infos);

// The same, with UB less what ReserveLocalMemory took.
ProfilePtr profile_of(const platform_ascendc::PlatformAscendC& platform);

// What stands in for the machine's NPU when code asks PlatformAscendCManager for it. At first the default chip.
ProfilePtr installed_chip();
void install_chip(ProfilePtr profile);

}  // namespace tilingcalc
