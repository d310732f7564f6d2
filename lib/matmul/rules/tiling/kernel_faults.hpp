#pragma once
#include "tilingcalc/matmul/rules/tiling/tests.hpp"
