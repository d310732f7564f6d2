// Between the Matmul API's types and ours. A value outside its enumeration converts to nothing.
#pragma once

#include <optional>

#include "lib/matmul/matmul_tiling_base.h"
#include "tilingcalc/core/choices.hpp"
#include "tilingcalc/core/dtype.hpp"

namespace tilingcalc {

std::optional<Dtype> from_api(matmul_tiling::DataType type);
std::optional<Format> from_api(matmul_tiling::CubeFormat format);
std::optional<Position> from_api(matmul_tiling::TPosition position);
std::optional<Traverse> from_api(matmul_tiling::MatrixTraverse traverse);
std::optional<Schedule> from_api(matmul_tiling::ScheduleType schedule);
std::optional<Dequant> from_api(matmul_tiling::DequantType type);
// DT_UNDEFINED for a type that the API has no name for.
matmul_tiling::DataType to_api(Dtype dtype);

}  // namespace tilingcalc
