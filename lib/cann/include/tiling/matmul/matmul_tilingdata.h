// Another path to lib/matmul/matmul_tilingdata.h.
#pragma once

#include "lib/matmul/matmul_tilingdata.h"
