// Another path to lib/matmul/matmul_tiling.h.
#pragma once

#include "lib/matmul/matmul_tiling.h"
