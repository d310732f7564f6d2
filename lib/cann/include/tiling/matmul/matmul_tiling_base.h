// Another path to lib/matmul/matmul_tiling_base.h.
#pragma once

#include "lib/matmul/matmul_tiling_base.h"
