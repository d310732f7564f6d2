#include "tilingcalc/cann/adv_api/call.hpp"

namespace AscendC {
namespace {

uint32_t size_of_type(TensorDataType type) { return static_cast<uint32_t>(ge::GetSizeByDataType(type)); }

uint32_t radix_sort_size(uint32_t count, uint32_t value_size, uint32_t index_size, bool reuses_source,
                         const SortConfig& config) {
  const bool makes_indices = config.hasDstIndex && !config.hasSrcIndex;
  uint32_t bytes = makes_indices ? 5 : 7;
  if (value_size > 1) {
    const uint32_t copy = value_size + (config.hasSrcIndex ? index_size : 0);
    bytes = (makes_indices ? 11 : 7) + (reuses_source ? 0 : copy);
  }
  return 512 + bytes * up(count, 32);
}

// Sets `count` bits that are `stride` apart, from bit 0. Those past the word are lost.
uint32_t spaced_bits(int64_t count, uint32_t stride) {
  uint32_t mask = 0;
  for (int64_t bit = 0; bit < count * stride && bit < 32; bit += stride) mask |= 1U << bit;
  return mask;
}

// Finds the `k` largest or smallest of each of `rows` rows of `inner` elements.
struct TopKCall {
  Arch arch;
  TopKMode mode;
  uint32_t inner, rows, k, type_size;
  bool has_index, is_largest;

  uint32_t all = inner * rows;
  // Scratch bytes for each element, in which TopK makes the indices, and negates the values to find the smallest.
  uint32_t index_bytes = has_index ? 0 : 4, negates = is_largest || arch != Arch::v2201 ? 0 : 1;

  uint32_t scratch_bytes() const;
  void set_normal(optiling::TopkTiling& tiling) const;
  void set_small(optiling::TopkTiling& tiling) const;
  void set_small_masks(optiling::TopkTiling& tiling) const;
};

uint32_t TopKCall::scratch_bytes() const {
  const bool is_normal = mode == TopKMode::TOPK_NORMAL;
  if (arch == Arch::v2002) return is_normal ? (16 * type_size + 4) * inner : 16 * type_size * all;
  if (is_normal) return (16 + index_bytes) * inner;
  return (8 + index_bytes + 4 * negates) * all + (arch == Arch::v2201 ? 64 : 0);
}

// NOLINTBEGIN(bugprone-narrowing-conversions): the vendor's fields are signed, and its arithmetic is not.
void TopKCall::set_normal(optiling::TopkTiling& tiling) const {
  // A value with its index takes 8 bytes, but on a 310P 8 elements.
  const uint32_t divisor = arch == Arch::v2002 ? 1 : type_size;
  tiling.set_tmpLocalSize(scratch_bytes() / type_size);
  tiling.set_innerDataSize(8 * inner / divisor);
  tiling.set_sortRepeat(inner / (arch == Arch::v2002 ? 16 : 32));
  tiling.set_kAlignFourBytes(up(k, 8));
  tiling.set_kAlignTwoBytes(up(k, 16));
  tiling.set_maskOffset(rows * up(k, kBlock / type_size));
  tiling.set_srcIndexOffset(arch == Arch::v2002 || !has_index ? 16 * inner / divisor : 0);
  if (arch != Arch::v2002) {
    tiling.set_allDataSize(all);
    tiling.set_maskVreducev2FourBytes(2 * k);
    tiling.set_maskVreducev2TwoBytes(4 * k);
  }
  if (arch == Arch::v3510) return;
  tiling.set_mrgSortRepeat(inner / 4);
  tiling.set_mrgSortSrc1offset(8 / divisor);
  tiling.set_mrgSortSrc2offset(16 / divisor);
  tiling.set_mrgSortSrc3offset(24 / divisor);
  tiling.set_copyUbToUbBlockCount(arch == Arch::v2002 ? inner * type_size / 4 : inner / 4);
  if (arch == Arch::v2002) return;
  tiling.set_mrgSortTwoQueueSrc1Offset(8 / type_size);
  tiling.set_mrgFourQueueTailPara1(2 * inner);
  tiling.set_mrgFourQueueTailPara2(4 / type_size);
}

void TopKCall::set_small(optiling::TopkTiling& tiling) const {
  tiling.set_allDataSize(all);
  tiling.set_maskOffset(rows * k);
  tiling.set_innerDataSize(arch == Arch::v2002 ? 8 * all : 8 * all / type_size);
  if (arch == Arch::v2201) {
    tiling.set_tmpLocalSize(((8 + index_bytes) * all + 64) / type_size + negates * all);
    tiling.set_kAlignFourBytes(up(k, 8));
    tiling.set_topkMrgSrc1MaskSizeOffset(8 * all / type_size + negates * all);
    tiling.set_topkNSmallSrcIndexOffset(has_index ? 0 : (8 * all + 64) / type_size + negates * all);
    return set_small_masks(tiling);
  }
  tiling.set_tmpLocalSize(scratch_bytes() / type_size);
  if (arch == Arch::v3510) return;
  const int64_t per_mask = int64_t{8} * type_size;
  tiling.set_sortRepeat(all / 16);
  tiling.set_mrgSortSrc1offset(8 * inner);
  tiling.set_mrgSortTwoQueueSrc1Offset(128);
  tiling.set_srcIndexOffset(8 * all + 4 * all / type_size);
  tiling.set_copyUbToUbBlockCount(all * type_size / 4);
  tiling.set_topkNSmallSrcIndexOffset(9 * all);
  tiling.set_vreduceValMask0(spaced_bits(std::min<int64_t>(k, per_mask), 1));
  tiling.set_vreduceValMask1(spaced_bits(k - per_mask, 1));
  tiling.set_vreduceIdxMask0(spaced_bits(k, 1));
}
// NOLINTEND(bugprone-narrowing-conversions)

// The masks pick the first k values, or their indices, out of a row of sorted pairs.
void TopKCall::set_small_masks(optiling::TopkTiling& tiling) const {
  using Tiling = optiling::TopkTiling;
  const bool is_half = type_size == kHalf;
  const uint32_t low = spaced_bits(k, 2), high = spaced_bits(int64_t{k} - 16, 2);
  tiling.set_vreduceValMask0(is_half ? 0 : low);
  tiling.set_vreduceValMask1(is_half ? 0 : high);
  tiling.set_vreduceIdxMask0(2 * low);
  tiling.set_vreduceIdxMask1(2 * high);
  int64_t left = is_half ? k : 0;
  for (const auto set :
       {&Tiling::set_vreducehalfValMask0, &Tiling::set_vreducehalfValMask1, &Tiling::set_vreducehalfValMask2,
        &Tiling::set_vreducehalfValMask3, &Tiling::set_vreducehalfValMask4, &Tiling::set_vreducehalfValMask5,
        &Tiling::set_vreducehalfValMask6, &Tiling::set_vreducehalfValMask7}) {
    (tiling.*set)(static_cast<uint16_t>(spaced_bits(left, 4)));
    left -= 4;
  }
}

// The vendor's sizes are signed, and its arithmetic is not.
TopKCall top_k(Arch arch, uint32_t inner, uint32_t rows, uint32_t k, uint32_t type_size, bool has_index, TopKMode mode,
               bool is_largest) {
  return {arch, mode, inner, rows, k, type_size, has_index, is_largest};
}

}  // namespace

uint32_t GetConcatTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, uint32_t elemCount,
                          uint32_t dataTypeSize) {
  return Call(__func__, &ascendcPlatform).arch() == Arch::v2002 ? 8 * elemCount * dataTypeSize : 0;
}

uint32_t GetSortTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, uint32_t elemCount,
                        uint32_t dataTypeSize) {
  return 8 * elemCount * (Call(__func__, &ascendcPlatform).arch() == Arch::v2002 ? dataTypeSize : 1);
}

void GetSortMaxMinTmpSize(const TensorShape& srcShape, TensorDataType valueType, TensorDataType indexType,
                          bool isReuseSource, const SortConfig& config, uint32_t& maxValue, uint32_t& minValue) {
  const Call call(__func__);
  const bool takes_indices =
      config.hasSrcIndex
          ? call.needs(config.hasDstIndex && is_wide_integer(indexType),
                       "hasDstIndex and indices of 32 or 64 bits with hasSrcIndex")
          : call.needs(!config.hasDstIndex || indexType == ge::DT_UINT32, "DT_UINT32 indices with hasDstIndex alone");
  if (!takes_indices || !call.needs(call.arch() == Arch::v3510, "a chip of the 950's architecture") ||
      !call.needs(is_sortable(valueType), "values of a type that it can sort")) {
    return;
  }
  const uint32_t count = elements(srcShape);
  maxValue = minValue =
      config.type == SortType::MERGE_SORT
          ? 8 * count
          : radix_sort_size(count, size_of_type(valueType), size_of_type(indexType), isReuseSource, config);
}

bool GetTopKMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, int32_t inner, int32_t outter, bool,
                          bool isInitIndex, TopKMode mode, bool isLargest, uint32_t dataTypeSize, uint32_t& maxValue,
                          uint32_t& minValue) {
  const Arch arch = Call(__func__, &ascendcPlatform).arch();
  maxValue = minValue = top_k(arch, inner, outter, 0, dataTypeSize, isInitIndex, mode, isLargest).scratch_bytes();
  return true;
}

bool GetTopKMaxMinTmpSize(int32_t inner, int32_t outter, int32_t k, bool isReuseSource, bool isInitIndex, TopKMode mode,
                          bool isLargest, TensorDataType dataType, const TopKConfig& config, uint32_t& maxValue,
                          uint32_t& minValue) {
  const Call call(__func__);
  if (!call.needs(call.arch() == Arch::v3510, "a chip of the 950's architecture when it takes a TopKConfig") ||
      !call.needs(inner % 32 == 0 && k >= 1 && k <= inner,
                  "an inner that is a multiple of 32, and a k of 1 to inner") ||
      !call.needs(is_sortable(dataType), "values of a type that it can sort")) {
    return false;
  }
  const TopKCall top = top_k(Arch::v3510, inner, outter, k, size_of_type(dataType), isInitIndex, mode, isLargest);
  const bool is_unsigned =
      dataType == ge::DT_UINT8 || dataType == ge::DT_UINT16 || dataType == ge::DT_UINT32 || dataType == ge::DT_UINT64;
  uint32_t size = top.type_size * (top.type_size == 8 ? std::max(top.inner, 256U) : top.inner);
  size += std::max(4 * top.inner, 512U);
  if (!isReuseSource && !(is_unsigned && isLargest)) size += top.type_size * top.inner;
  size += top.index_bytes * (mode == TopKMode::TOPK_NORMAL ? top.inner : top.all);
  if (config.sorted)
    size += radix_sort_size(top.k, top.type_size, 4, false, {.hasSrcIndex = true, .hasDstIndex = true});
  maxValue = minValue = size;
  return true;
}

bool TopKTilingFunc(const platform_ascendc::PlatformAscendC& ascendcPlatform, int32_t inner, int32_t outter, int32_t k,
                    uint32_t dataTypeSize, bool isInitIndex, TopKMode mode, bool isLargest,
                    EitherTopkTiling topKTiling) {
  const Call call(__func__, &ascendcPlatform);
  if (!call.needs_type_size(dataTypeSize)) return false;
  const TopKCall top = top_k(call.arch(), inner, outter, k, dataTypeSize, isInitIndex, mode, isLargest);
  fill(topKTiling, [&](optiling::TopkTiling& fields) {
    mode == TopKMode::TOPK_NORMAL ? top.set_normal(fields) : top.set_small(fields);
  });
  return true;
}

}  // namespace AscendC
