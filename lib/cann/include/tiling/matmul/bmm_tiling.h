// Another path to lib/matmul/bmm_tiling.h.
#pragma once

#include "lib/matmul/bmm_tiling.h"
