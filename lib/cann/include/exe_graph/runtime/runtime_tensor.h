// The newer name of tensor.h.
#pragma once

#include "exe_graph/runtime/tensor.h"
