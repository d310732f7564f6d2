// Between our profiles and the vendor's platform table, in both directions.
#pragma once

#include "tiling/platform/platform_ascendc.h"
#include "tilingcalc/platform/profile.hpp"

namespace tilingcalc {

// A table that answers from the profile. Nothing is copied until a section is replaced.
fe::PlatFormInfos platform_infos(ProfilePtr profile);

// The profile that the table was made from. For a table that was filled or changed by hand: the chip or family that
// it names, with its figures laid over that. One that names none needs an L1 size, and is laid over
// chip_for_nameless(). Null for an unknown family, or when a core count or a buffer's size is out of range.
ProfilePtr profile_of(const fe::PlatFormInfos& infos);

// The same, with UB less what ReserveLocalMemory took.
ProfilePtr profile_of(const platform_ascendc::PlatformAscendC& platform);

// Unit tests often give a platform's sizes and no name. The Matmul API's abilities are then those of the first chip
// with split cores that has this size of L0C, or else of the installed chip.
ProfilePtr chip_for_nameless(uint64_t l0c_size);

// What stands in for the machine's NPU when code asks PlatformAscendCManager for it. At first the default chip.
ProfilePtr installed_chip();
void install_chip(ProfilePtr profile);

}  // namespace tilingcalc
