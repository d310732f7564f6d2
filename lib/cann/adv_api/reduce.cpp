#include "tilingcalc/cann/adv_api/call.hpp"

namespace AscendC {
namespace {

#define TILINGCALC_ENUMERATOR(Name) Name,
enum class Reduction : uint8_t { TILINGCALC_REDUCTION_NAMES(TILINGCALC_ENUMERATOR) };
#undef TILINGCALC_ENUMERATOR

bool reduces_type(const Call& call, Reduction reduction, TensorDataType type) {
  if (type == ge::DT_FLOAT) return true;
  switch (reduction) {
    case Reduction::Sum: return is_wide_integer(type) && call.arch() == Arch::v3510;
    case Reduction::Max:
    case Reduction::Min: return type == ge::DT_FLOAT16 || (is_sortable(type) && call.arch() == Arch::v3510);
    case Reduction::Any:
    case Reduction::All: return type == ge::DT_UINT8;
    default: return false;
  }
}

// A sum folds the elements past this power of two onto those before it.
uint32_t power_of_two_below(uint32_t count) { return count > 1 ? std::bit_floor(count - 1) : count; }

uint32_t reduction_size(Reduction reduction, TensorDataType type, uint32_t rows, uint32_t columns, bool reduces_rows,
                        bool reuses_source) {
  // The vendor counts one byte for every type that is not named here.
  const bool counts_four = reduction == Reduction::Sum || type == ge::DT_FLOAT || type == ge::DT_INT32;
  const uint32_t row_bytes = columns * (counts_four ? kFloat : type == ge::DT_FLOAT16 ? kHalf : 1);
  if (reduces_rows) return reuses_source ? 0 : power_of_two_below(rows) * up(row_bytes, kBlock);

  const uint32_t folded = rows > 1 ? power_of_two_below(columns) : std::bit_floor(columns);
  if (reduction == Reduction::Prod)
    return kRepeat + (reuses_source ? 0 : kFloat * std::max(folded, 8U) + kBlock * rows);
  if ((reduction == Reduction::Any || reduction == Reduction::All) && type == ge::DT_UINT8) {
    return kHalf * up(columns, kBlock) + kBlock * rows;
  }
  if (reuses_source) return 0;
  if (reduction == Reduction::Sum || reduction == Reduction::Mean) return columns <= 64 ? 0 : kFloat * rows * folded;
  return row_bytes <= kBlock ? 0 : rows * (row_bytes < kRepeat ? kBlock : kRepeat);
}

void size_reduction(const Call& call, Reduction reduction, const TensorShape& shape, TensorDataType type,
                    ReducePattern pattern, bool reuses_source, uint32_t& max_value, uint32_t& min_value) {
  if (call.needs(reduces_type(call, reduction, type), "a type that it can reduce on this chip") &&
      call.needs_rank(shape, 2) &&
      call.needs(pattern == ReducePattern::AR || pattern == ReducePattern::RA, "the pattern AR or RA")) {
    max_value = min_value =
        reduction_size(reduction, type, dim(shape, 0), dim(shape, 1), pattern == ReducePattern::RA, reuses_source);
  }
}

uint32_t repeats_for(uint32_t count, uint32_t type_size) { return up(count * type_size, kRepeat) / kRepeat; }

}  // namespace

#define SIZE(Name)                                                                                                   \
  void GetReduce##Name##MaxMinTmpSize(const TensorShape& srcShape, TensorDataType dataType, ReducePattern pattern,   \
                                      bool, bool isReuseSource, uint32_t& maxValue, uint32_t& minValue) {            \
    size_reduction(Call(__func__), Reduction::Name, srcShape, dataType, pattern, isReuseSource, maxValue, minValue); \
  }
TILINGCALC_REDUCTION_NAMES(SIZE)
#undef SIZE

void GetSumMaxMinTmpSize(uint32_t n, uint32_t typeSize, bool, uint32_t& maxSize, uint32_t& minSize) {
  if (!Call(__func__).needs(n > 0 && typeSize > 0, "an n and a type size above 0")) return;
  maxSize = minSize = up(repeats_for(n, typeSize) * typeSize, kBlock);
}

void GetMeanMaxMinTmpSize(uint32_t n, uint32_t srcTypeSize, uint32_t accTypeSize, bool, uint32_t& maxSize,
                          uint32_t& minSize) {
  const bool widens = srcTypeSize == kHalf && accTypeSize == kFloat;
  maxSize = minSize = up(repeats_for(n, widens ? kFloat : srcTypeSize), kBlock) + (widens ? kFloat * up(n, 16) : 0);
}

void GetCumSumMaxMinTmpSize(const TensorShape& srcShape, uint32_t typeSize, bool isLastAxis, bool, uint32_t& maxValue,
                            uint32_t& minValue) {
  const Call call(__func__);
  const uint32_t rows = dim(srcShape, 0), columns = dim(srcShape, 1);
  if (!call.needs_rank(srcShape, 2) || !call.needs_half_or_float(typeSize) ||
      !call.needs(columns > 0 && columns * typeSize % kBlock == 0, "rows of whole 32-byte blocks")) {
    return;
  }
  if (isLastAxis) {
    const uint32_t row_bytes = (typeSize + kFloat) * columns;
    Scratch{16 * row_bytes, up(rows, 16) * row_bytes}.give(maxValue, minValue);
  } else {
    maxValue = minValue = typeSize == kHalf ? kFloat * rows * columns : 0;
  }
}

}  // namespace AscendC
