// The enumerations and small structs that the Matmul tiling classes take.
#pragma once

#include <cstdint>
#include <map>

#include "graph/c_types.h"
#include "tiling/platform/platform_ascendc.h"

namespace matmul_tiling {

// On the host the vendor's has 8 bytes too, which an operator's sizeof(half) shows.
using half = double;

// Numbered as ge::DataType up to DT_UINT2, since operators cast between the two.
#define TILINGCALC_ENUMERATOR(name, number, size) DT_##name = (number),
enum class DataType : int32_t {
  TILINGCALC_OLDER_DATA_TYPES(TILINGCALC_ENUMERATOR) DT_BFLOAT16,
  DT_HIFLOAT8,
  DT_FLOAT8_E4M3FN,
  DT_FLOAT8_E5M2,
  DT_FLOAT4_E2M1,
  DT_FLOAT8_E8M0,
  DT_FLOAT4_E1M2,
  DT_MAX
};
#undef TILINGCALC_ENUMERATOR

// The side of a fractal, in elements.
inline constexpr int32_t C0_SIZE = 16;

// The tables are hidden, so that a loaded library never builds and destroys the command's own copies.
[[gnu::visibility("hidden")]] inline const std::map<DataType, uint32_t> DTYPE_BIT_TAB = {
    {DataType::DT_INT4, 4},          {DataType::DT_FLOAT4_E2M1, 4}, {DataType::DT_FLOAT4_E1M2, 4},
    {DataType::DT_INT8, 8},          {DataType::DT_UINT8, 8},       {DataType::DT_HIFLOAT8, 8},
    {DataType::DT_FLOAT8_E4M3FN, 8}, {DataType::DT_FLOAT8_E5M2, 8}, {DataType::DT_FLOAT8_E8M0, 8},
    {DataType::DT_FLOAT16, 16},      {DataType::DT_BF16, 16},       {DataType::DT_BFLOAT16, 16},
    {DataType::DT_INT16, 16},        {DataType::DT_UINT16, 16},     {DataType::DT_FLOAT, 32},
    {DataType::DT_INT32, 32},        {DataType::DT_UINT32, 32},     {DataType::DT_INT64, 64},
    {DataType::DT_UINT64, 64}};

// A 4-bit type counts as one byte.
[[gnu::visibility("hidden")]] inline const std::map<DataType, uint32_t> DTYPE_BYTE_TAB = [] {
  std::map<DataType, uint32_t> bytes = DTYPE_BIT_TAB;
  for (auto& entry : bytes) entry.second = (entry.second + 7) / 8;
  return bytes;
}();

enum class TPosition : int32_t {
  GM,
  A1,
  A2,
  B1,
  B2,
  C1,
  C2,
  CO1,
  CO2,
  VECIN,
  VECOUT,
  VECCALC,
  LCM = VECCALC,
  SPM,
  SHM = SPM,
  TSCM,
  MAX
};

enum class CubeFormat : int32_t { ND, ROW_MAJOR = ND, NZ, ZN, ZZ, NN, ND_ALIGN, SCALAR, VECTOR, COLUMN_MAJOR };
enum class MatrixTraverse : int32_t { NOSET, FIRSTM, FIRSTN };
enum class MatrixMadType : int32_t { NORMAL, HF32, MXMODE };
enum class DequantType : int32_t { SCALAR, TENSOR };
enum class ScheduleType : int32_t { INNER_PRODUCT, OUTER_PRODUCT, N_BUFFER_33 };

// A size left at 0 is the chip's own.
struct PlatformInfo {
  platform_ascendc::SocVersion socVersion = platform_ascendc::SocVersion::ASCEND910B;
  uint64_t l1Size = 0;
  uint64_t l0CSize = 0;
  uint64_t ubSize = 0;
  uint64_t l0ASize = 0;
  uint64_t l0BSize = 0;
};

struct MatmulConfigParams {
  MatmulConfigParams(int32_t type = 1, bool l1_cache = false, ScheduleType schedule = ScheduleType::INNER_PRODUCT,
                     MatrixTraverse first = MatrixTraverse::NOSET, bool vector_nd2nz = false)
      : mmConfigType(type),
        enableL1CacheUB(l1_cache),
        scheduleType(schedule),
        traverse(first),
        enVecND2NZ(vector_nd2nz) {}

  int32_t mmConfigType;  // 0 Norm, 1 MDL
  bool enableL1CacheUB;
  ScheduleType scheduleType;
  MatrixTraverse traverse;
  bool enVecND2NZ;
};

struct SysTilingTempBufSize {
  int32_t ubSize = 0;
  int32_t l1Size = 0;
  int32_t l0cSize = 0;
};

}  // namespace matmul_tiling
