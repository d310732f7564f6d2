// Attributes under the vendor's names.
#pragma once

#define VAR_UNUSED __attribute__((unused))

#define TILINGCALC_PASTE_NOW(left, right) left##right
#define TILINGCALC_PASTE(left, right) TILINGCALC_PASTE_NOW(left, right)
#define TILINGCALC_UNIQUE(prefix) TILINGCALC_PASTE(prefix, __COUNTER__)
