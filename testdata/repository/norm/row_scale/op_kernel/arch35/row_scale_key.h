#pragma once

#include <cstdint>

constexpr uint64_t kRowScaleKey = 3500;
