#include "tilingcalc/cann/adv_api/call.hpp"

namespace AscendC {
namespace {

bool broadcasts_to(const TensorShape& source, const TensorShape& destination) {
  for (size_t axis = 0; axis < source.GetDimNum(); ++axis) {
    if (source.GetDim(axis) != 1 && source.GetDim(axis) != destination.GetDim(axis)) return false;
  }
  return source.GetDimNum() == destination.GetDimNum();
}

}  // namespace

void GetSelectMaxMinTmpSize(const TensorShape& src0Shape, const TensorShape& src1Shape, uint32_t,
                            const TensorShape& maskShape, uint32_t maskTypeSize, bool isReuseMask, uint32_t& maxValue,
                            uint32_t& minValue) {
  const TensorShape& source = src0Shape.GetDimNum() == 0 || elements(src0Shape) == 1 ? src1Shape : src0Shape;
  const uint32_t count = elements(source);
  const bool copies_mask = !isReuseMask && last_dim(maskShape) > 1 && last_dim(maskShape) != last_dim(source);
  const auto bytes_for = [&](uint32_t at_a_time) {
    return std::max(1024U, 512 + 2 * up(at_a_time, kBlock)) + (copies_mask ? up(count * maskTypeSize, kBlock) : 0);
  };
  Scratch{bytes_for(std::min(count, 4096U)), bytes_for(count)}.give(maxValue, minValue);
}

void GetBroadCastMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, const TensorShape& srcShape,
                               const TensorShape& dstShape, uint32_t typeSize, bool, uint32_t& maxValue,
                               uint32_t& minValue) {
  const Call call(__func__, &ascendcPlatform);
  const Arch arch = call.arch();
  if (!call.needs_elements(srcShape) || !call.needs_type_size(typeSize) ||
      !call.needs(broadcasts_to(srcShape, dstShape), "a source of the destination's rank, with its dimensions or 1") ||
      !call.needs(arch == Arch::v3510 || srcShape.GetDimNum() <= 2, "shapes of rank 1 or 2 on this chip")) {
    return;
  }
  // Single bytes are cast to half and back.
  const uint32_t count = elements(srcShape), size = std::max(typeSize, kHalf), per_block = kBlock / size;
  const uint32_t casts = typeSize == 1 ? kHalf * (up(count, 16) + up(elements(dstShape), 16)) : 0;
  const uint32_t rows = dim(dstShape, 0), columns = dim(dstShape, 1);
  Scratch scratch{kBlock, kBlock};
  if (count == 1 || count == elements(dstShape)) {
    if (casts == 0) scratch = {};
  } else if (arch == Arch::v3510) {
    return;  // The vendor's function gives no result here, and no error.
  } else if (dim(srcShape, 0) == 1) {
    if (!call.needs(columns % per_block == 0, "rows of whole 32-byte blocks")) return;
  } else if (arch == Arch::v2002) {
    if (!call.needs(rows % per_block == 0, "a column of whole 32-byte blocks on this chip")) return;
    scratch = {kBlock + kFloat * up(columns, 8), kBlock + rows * columns * size};
  } else {
    const uint32_t padded = columns % per_block == 0 ? 0 : up(columns, per_block);
    scratch = {kBlock * (per_block + padded), kBlock * up(rows, 8) + rows * padded * size};
  }
  Scratch{casts + scratch.min, casts + scratch.max}.give(maxValue, minValue);
}

}  // namespace AscendC
