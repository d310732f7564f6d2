// ge::DataType and ge::Format, with their sizes and bit fields.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "graph/c_types.h"
#include "securec.h"

// Operators say `using namespace AscendC` after any of the usual includes.
namespace AscendC {}

namespace ge {

using char_t = char;
using float32_t = float;
using float64_t = double;

inline constexpr int64_t UNKNOWN_DIM = -1;
inline constexpr int64_t UNKNOWN_DIM_NUM = -2;
inline const std::vector<int64_t> UNKNOWN_SHAPE{UNKNOWN_DIM};
inline const std::vector<int64_t> UNKNOWN_RANK{UNKNOWN_DIM_NUM};
inline constexpr int32_t kDataTypeSizeBitOffset = 1000;
inline constexpr uint32_t kBitNumOfOneByte = 8;

#define TILINGCALC_ENUMERATOR(name, number, size) DT_##name = (number),
enum DataType : uint32_t { TILINGCALC_GE_DATA_TYPES(TILINGCALC_ENUMERATOR) DT_MAX };
#undef TILINGCALC_ENUMERATOR

#define TILINGCALC_ENUMERATOR(name) FORMAT_##name,
enum Format : int32_t { TILINGCALC_GE_FORMATS(TILINGCALC_ENUMERATOR) FORMAT_END, FORMAT_MAX = 0xff };
#undef TILINGCALC_ENUMERATOR

// Bytes; kDataTypeSizeBitOffset plus bits for a type below one byte; -1 for a type without a size.
constexpr int GetSizeByDataType(DataType data_type) {
#define TILINGCALC_SIZE(name, number, size) \
  if (data_type == DT_##name) return size;
  TILINGCALC_GE_DATA_TYPES(TILINGCALC_SIZE)
#undef TILINGCALC_SIZE
  return -1;
}

// Rounded up to whole bytes. -1 for a negative count, a type without a size, or overflow.
int64_t GetSizeInBytes(int64_t element_count, DataType data_type);

constexpr int32_t GetPrimaryFormat(int32_t format) { return format & 0xff; }
constexpr int32_t GetSubFormat(int32_t format) { return (format >> 8) & 0xffff; }
constexpr int32_t GetC0Format(int32_t format) { return (format >> 24) & 0xf; }
constexpr bool HasSubFormat(int32_t format) { return GetSubFormat(format) > 0; }
constexpr bool HasC0Format(int32_t format) { return GetC0Format(format) > 0; }

const char_t* GetFormatName(Format format);

}  // namespace ge
