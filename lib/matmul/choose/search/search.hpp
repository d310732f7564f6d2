#pragma once

#include "tilingcalc/matmul/choose/solve.hpp"
