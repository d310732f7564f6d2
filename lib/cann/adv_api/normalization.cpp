#include "adv_api/normalization.h"

#include <algorithm>

#include "tilingcalc/cann/adv_api/call.hpp"

namespace AscendC {
namespace {

Scratch normalize_scratch(const TensorShape& shape, uint32_t gamma_size, uint32_t input_size) {
  const uint32_t rows = up(dim(shape, 0), 8), padded = up(dim(shape, 1), kBlock / input_size);
  return {std::max(kFloat * rows, kBlock * padded / gamma_size), 2 * kFloat * padded * (1 + rows)};
}

// LayerNorm cuts its scratch into `buffers` equal parts after `start` floats, and takes whole rows in each round.
struct LayerNormRounds {
  uint32_t rows, row_length, buffers, start, scratch_floats;
  // In floats. The subtraction wraps when the scratch is too small, as the vendor's does.
  uint32_t part = row_length > 0 ? std::min(down((scratch_floats - start) / buffers, row_length), rows* row_length) : 0;

  bool fit(const Call& call) const {
    if (scratch_floats < start) call.warn("was given less than its least scratch, and its tiling uses more than that");
    return call.needs(part > 0, "a shape with elements, and scratch for at least one row");
  }

  template <typename Tiling>
  void set(Tiling& tiling) const {
    const uint32_t total = rows * row_length, tail = total % part;
    tiling.set_inputXSize(total);
    tiling.set_meanVarSize(rows);
    tiling.set_numberOfTmpBuf(buffers);
    tiling.set_varianceTmpTensorSize(up(rows, 8));
    tiling.set_tmpBufSize(scratch_floats);
    tiling.set_oneTmpSize(part);
    tiling.set_firstTmpStartPos(start);
    tiling.set_secondTmpStartPos(start + part);
    tiling.set_loopRound(total / part);
    tiling.set_inputRoundSize(part);
    tiling.set_inputTailSize(tail);
    tiling.set_inputTailPos(total - tail);
    tiling.set_meanVarRoundSize(part / row_length);
    tiling.set_meanVarTailSize(tail / row_length);
    tiling.set_meanVarTailPos(rows - tail / row_length);
  }
};

uint32_t layer_norm_buffers(uint32_t type_size, bool reuses_source) {
  return type_size == kFloat && reuses_source ? 2 : 3;
}

void tile_layer_norm(const Call& call, const TensorShape& shape, uint32_t scratch_bytes, uint32_t type_size,
                     Destination<optiling::LayerNormSeparateTiling, tiling::LayerNormSeparateTiling> destination) {
  if (!call.needs(shape.GetDimNum() >= 2, "the shape [A, R]") || !call.needs_type_size(type_size)) return;
  const uint32_t rows = dim(shape, 0), length = dim(shape, 1);
  if (call.arch() == Arch::v3510) {
    const uint32_t head = std::max(64U, std::bit_floor(length)), whole = head < length ? 2 * head : head;
    return destination.fill([&](optiling::LayerNormSeparateTiling& tiling) {
      tiling.set_rLength(length);
      tiling.set_rHeadLength(head);
      tiling.set_k2Rec(ratio(1, whole));
      tiling.set_k2RRec(ratio(whole, length));
      tiling.set_oneTmpSize(static_cast<uint32_t>(std::countr_zero(head)));
    });
  }
  const LayerNormRounds rounds{rows, up(length, kBlock / type_size), 2, up(rows, 8), scratch_bytes / kFloat};
  if (!rounds.fit(call)) return;
  destination.fill([&](optiling::LayerNormSeparateTiling& tiling) {
    rounds.set(tiling);
    tiling.set_aLength(rows);
    tiling.set_rLength(length);
    tiling.set_varianceTmpTensorPos(0);
    tiling.set_arCurLength(rounds.part);
    tiling.set_aCurLength(rounds.part / rounds.row_length);
    tiling.set_rValueBack(ratio(1, length));
  });
}

void tile_layer_norm(const Call& call, const TensorShape& shape, uint32_t scratch_bytes, uint32_t type_size,
                     bool reuses_source, Destination<optiling::LayerNormTiling, tiling::LayerNormTiling> destination) {
  if (!call.needs(shape.GetDimNum() >= 4, "the shape [B, S, H, originalH]")) return;
  const uint32_t rows = dim(shape, 0) * dim(shape, 1), padded_rows = up(rows, 8);
  const LayerNormRounds rounds{rows, dim(shape, 2), layer_norm_buffers(type_size, reuses_source),
                               type_size == kFloat ? 0 : 2 * padded_rows, scratch_bytes / kFloat};
  if (!rounds.fit(call)) return;
  destination.fill([&](optiling::LayerNormTiling& tiling) {
    rounds.set(tiling);
    tiling.set_bLength(dim(shape, 0));
    tiling.set_sLength(dim(shape, 1));
    tiling.set_hLength(dim(shape, 2));
    tiling.set_originalHLength(dim(shape, 3));
    tiling.set_meanTmpTensorPos(0);
    tiling.set_meanTmpTensorSize(padded_rows);
    tiling.set_varianceTmpTensorPos(padded_rows);
    tiling.set_thirdTmpStartPos(rounds.start + 2 * rounds.part);
    tiling.set_bshCurLength(rounds.part);
    tiling.set_bsCurLength(rounds.part / rounds.row_length);
    tiling.set_lastDimValueBack(ratio(1, dim(shape, 3)));
  });
}

struct RmsNormCall {
  Call call;
  const TensorShape& shape;
  uint32_t type_size;
  bool is_basic_block;

  uint32_t rows = dim(shape, 0) * dim(shape, 1), length = dim(shape, 2);
  uint32_t floats_per_row = type_size == kHalf ? 2 * length : length;

  // Operators try basic blocks first and fall back, so that refusal draws no complaint.
  bool is_accepted() const {
    return call.needs_rank(shape, 3) && call.needs_type_size(type_size) &&
           (!is_basic_block || (length % 64 == 0 && rows % 8 == 0 && length < 2048));
  }
  Scratch scratch() const {
    return {kFloat * (floats_per_row + 8), kFloat * (floats_per_row * rows + up(rows, kBlock / type_size))};
  }
  uint32_t rows_per_round(uint32_t scratch_floats) const;
  bool tile(const TensorShape& original, uint32_t scratch_bytes,
            Destination<optiling::RmsNormTiling, tiling::RmsNormTiling> destination) const;
};

uint32_t RmsNormCall::rows_per_round(uint32_t scratch_floats) const {
  auto count = static_cast<uint32_t>(std::min<uint64_t>(rows, scratch_floats / (uint64_t{floats_per_row} + 1)));
  while (count * floats_per_row + up(count, 8) > scratch_floats) --count;
  return !is_basic_block ? std::min(count, 255U) : count >= 8 ? down(count, 8) : count;
}

bool RmsNormCall::tile(const TensorShape& original, uint32_t scratch_bytes,
                       Destination<optiling::RmsNormTiling, tiling::RmsNormTiling> destination) const {
  const uint32_t original_length = dim(original, 2), count = rows_per_round(scratch_bytes / kFloat);
  const bool is_padded_original = original.GetDimNum() == 3 && dim(original, 0) == dim(shape, 0) &&
                                  dim(original, 1) == dim(shape, 1) && original_length > 0 && original_length <= length;
  if (!is_accepted() || !call.needs(is_padded_original, "a shape that is the original one with its rows padded") ||
      !call.needs(length * type_size % kBlock == 0, "rows of whole 32-byte blocks") ||
      !call.needs(count > 0, "a shape with elements, and scratch for at least one row")) {
    return false;
  }
  destination.fill([&](optiling::RmsNormTiling& tiling) {
    tiling.set_bLength(dim(shape, 0));
    tiling.set_sLength(dim(shape, 1));
    tiling.set_hLength(length);
    tiling.set_originalHLength(original_length);
    tiling.set_reciprocalOfHLength(ratio(1, original_length));
    tiling.set_mainBshLength(count * length);
    tiling.set_mainBsLength(count);
    tiling.set_mainBsLengthAlign(up(count, 8));
    tiling.set_loopRound(rows / count);
    tiling.set_inputTailPos(down(rows, count) * length);
    tiling.set_tailBshLength(rows % count * length);
    tiling.set_tailBsLength(rows % count);
  });
  return true;
}

}  // namespace

void GetWelfordUpdateMaxMinTmpSize(const TensorShape& srcShape, uint32_t typeSizeT, uint32_t, bool isReuseSource, bool,
                                   uint32_t& maxValue, uint32_t& minValue) {
  const Call call(__func__);
  if (call.arch() == Arch::v3510) return Scratch().give(maxValue, minValue);
  if (!call.needs_rank(srcShape, 2)) return;
  const uint32_t min = kRepeat * (typeSizeT == kHalf ? 3 : isReuseSource ? 1 : 2);
  Scratch{min, min * (up(elements(srcShape), 64) / 64)}.give(maxValue, minValue);
}

void GetWelfordFinalizeMaxMinTmpSize(const TensorShape& srcShape, uint32_t, bool, uint32_t& maxValue,
                                     uint32_t& minValue) {
  const Call call(__func__);
  const uint32_t length = last_dim(srcShape);
  if (call.arch() == Arch::v3510) {
    maxValue = minValue = kFloat * (length + up(std::bit_floor(length) / 64, 128));
  } else if (call.needs_rank(srcShape, 1) && call.needs(length > 0 && length % 8 == 0, "a multiple of 8 elements")) {
    Scratch{1024, std::max(1024U, 512 + 8 * length)}.give(maxValue, minValue);
  }
}

void GetNormalizeMaxMinTmpSize(const TensorShape& srcShape, uint32_t typeSizeU, uint32_t typeSizeT, bool,
                               bool isComputeRstd, bool isOnlyOutput, uint32_t& maxValue, uint32_t& minValue) {
  const Call call(__func__);
  if (!call.needs(isComputeRstd && !isOnlyOutput, "isComputeRstd without isOnlyOutput") ||
      !call.needs_type_size(typeSizeU) || !call.needs_type_size(typeSizeT)) {
    return;
  }
  if (call.arch() == Arch::v3510) return Scratch().give(maxValue, minValue);
  if (call.needs(srcShape.GetDimNum() >= 2, "the shape [A, R]"))
    normalize_scratch(srcShape, typeSizeU, typeSizeT).give(maxValue, minValue);
}

void GetLayerNormMaxMinTmpSize(const TensorShape& srcShape, uint32_t typeSize, bool, bool isComputeRstd,
                               bool isOnlyOutput, uint32_t& maxValue, uint32_t& minValue) {
  const Call call(__func__);
  if (!call.needs(!isOnlyOutput, "isOnlyOutput to be false") ||
      !call.needs(srcShape.GetDimNum() >= 2, "the shape [A, R]"))
    return;
  const uint32_t rows = dim(srcShape, 0);
  if (call.arch() == Arch::v3510) {
    maxValue = minValue = kFloat * (up(up(dim(srcShape, 1), 64) / 64, 128) + (isComputeRstd ? rows : 2 * rows));
    return;
  }
  // Without isComputeRstd the vendor's result comes from uninitialised memory.
  if (!call.needs(isComputeRstd, "isComputeRstd on this chip") || !call.needs_type_size(typeSize)) return;
  const Scratch normalize = normalize_scratch(srcShape, typeSize, typeSize);
  const uint32_t variances = kFloat * up(rows, 8);
  Scratch{normalize.min + variances, normalize.max + variances}.give(maxValue, minValue);
}

void GetLayerNormMaxMinTmpSize(const TensorShape& srcShape, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                               uint32_t& minValue) {
  if (!Call(__func__).needs(srcShape.GetDimNum() >= 3, "the shape [B, S, H, originalH]")) return;
  const uint32_t rows = dim(srcShape, 0) * dim(srcShape, 1), length = dim(srcShape, 2);
  const auto bytes_for = [&](uint32_t count) {
    return kFloat * (layer_norm_buffers(typeSize, isReuseSource) * up(count, 8) + 2 * up(rows, 8));
  };
  Scratch{bytes_for(length), bytes_for(rows * length)}.give(maxValue, minValue);
}

bool GetRmsNormMaxMinTmpSize(const TensorShape& srcShape, uint32_t typeSize, uint32_t& maxValue, uint32_t& minValue,
                             bool isBasicBlock) {
  const RmsNormCall rms_norm{Call(__func__), srcShape, typeSize, isBasicBlock};
  if (!rms_norm.is_accepted()) return false;
  rms_norm.scratch().give(maxValue, minValue);
  return true;
}

#define TILINGS(form)                                                                                                 \
  void GetLayerNormNDTilingInfo(const TensorShape& srcShape, uint32_t stackBufferSize, uint32_t typeSize, bool, bool, \
                                form::LayerNormSeparateTiling& tiling) {                                              \
    tile_layer_norm(Call(__func__), srcShape, stackBufferSize, typeSize, tiling);                                     \
  }                                                                                                                   \
  void GetLayerNormNDTilingInfo(const TensorShape& srcShape, uint32_t stackBufferSize, uint32_t typeSize,             \
                                bool isReuseSource, form::LayerNormTiling& tiling) {                                  \
    tile_layer_norm(Call(__func__), srcShape, stackBufferSize, typeSize, isReuseSource, tiling);                      \
  }                                                                                                                   \
  bool GetRmsNormTilingInfo(const TensorShape& srcShape, const TensorShape& originSrcShape,                           \
                            uint32_t stackBufferByteSize, uint32_t typeSize, form::RmsNormTiling& tiling,             \
                            bool isBasicBlock) {                                                                      \
    const RmsNormCall rms_norm{Call(__func__), srcShape, typeSize, isBasicBlock};                                     \
    return rms_norm.tile(originSrcShape, stackBufferByteSize, tiling);                                                \
  }
TILINGS(optiling)
TILINGS(tiling)
#undef TILINGS

}  // namespace AscendC
