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

// Operators try basic blocks first and fall back, so that refusal draws no complaint.
bool rms_norm_accepts(const Call& call, const TensorShape& shape, uint32_t type_size, bool is_basic_block) {
  const uint32_t rows = dim(shape, 0) * dim(shape, 1), length = dim(shape, 2);
  return call.needs_rank(shape, 3) && call.needs_type_size(type_size) &&
         (!is_basic_block || (length % 64 == 0 && rows % 8 == 0 && length < 2048));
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

void GetLayerNormNDTilingInfo(const TensorShape& srcShape, uint32_t stackBufferSize, uint32_t typeSize, bool, bool,
                              EitherLayerNormSeparateTiling tiling) {
  const Call call(__func__);
  if (!call.needs(srcShape.GetDimNum() >= 2, "the shape [A, R]") || !call.needs_type_size(typeSize)) return;
  const uint32_t rows = dim(srcShape, 0), length = dim(srcShape, 1);
  if (call.arch() == Arch::v3510) {
    const uint32_t head = std::max(64U, std::bit_floor(length)), whole = head < length ? 2 * head : head;
    return fill(tiling, [&](optiling::LayerNormSeparateTiling& fields) {
      fields.set_rLength(length);
      fields.set_rHeadLength(head);
      fields.set_k2Rec(ratio(1, whole));
      fields.set_k2RRec(ratio(whole, length));
      fields.set_oneTmpSize(static_cast<uint32_t>(std::countr_zero(head)));
    });
  }
  const LayerNormRounds rounds{rows, up(length, kBlock / typeSize), 2, up(rows, 8), stackBufferSize / kFloat};
  if (!rounds.fit(call)) return;
  fill(tiling, [&](optiling::LayerNormSeparateTiling& fields) {
    rounds.set(fields);
    fields.set_aLength(rows);
    fields.set_rLength(length);
    fields.set_varianceTmpTensorPos(0);
    fields.set_arCurLength(rounds.part);
    fields.set_aCurLength(rounds.part / rounds.row_length);
    fields.set_rValueBack(ratio(1, length));
  });
}

void GetLayerNormNDTilingInfo(const TensorShape& srcShape, uint32_t stackBufferSize, uint32_t typeSize,
                              bool isReuseSource, EitherLayerNormTiling tiling) {
  const Call call(__func__);
  if (!call.needs(srcShape.GetDimNum() >= 4, "the shape [B, S, H, originalH]")) return;
  const uint32_t rows = dim(srcShape, 0) * dim(srcShape, 1), padded_rows = up(rows, 8);
  const LayerNormRounds rounds{rows, dim(srcShape, 2), layer_norm_buffers(typeSize, isReuseSource),
                               typeSize == kFloat ? 0 : 2 * padded_rows, stackBufferSize / kFloat};
  if (!rounds.fit(call)) return;
  fill(tiling, [&](optiling::LayerNormTiling& fields) {
    rounds.set(fields);
    fields.set_bLength(dim(srcShape, 0));
    fields.set_sLength(dim(srcShape, 1));
    fields.set_hLength(dim(srcShape, 2));
    fields.set_originalHLength(dim(srcShape, 3));
    fields.set_meanTmpTensorPos(0);
    fields.set_meanTmpTensorSize(padded_rows);
    fields.set_varianceTmpTensorPos(padded_rows);
    fields.set_thirdTmpStartPos(rounds.start + 2 * rounds.part);
    fields.set_bshCurLength(rounds.part);
    fields.set_bsCurLength(rounds.part / rounds.row_length);
    fields.set_lastDimValueBack(ratio(1, dim(srcShape, 3)));
  });
}

bool GetRmsNormMaxMinTmpSize(const TensorShape& srcShape, uint32_t typeSize, uint32_t& maxValue, uint32_t& minValue,
                             bool isBasicBlock) {
  if (!rms_norm_accepts(Call(__func__), srcShape, typeSize, isBasicBlock)) return false;
  const uint32_t rows = dim(srcShape, 0) * dim(srcShape, 1),
                 row_floats = dim(srcShape, 2) * (typeSize == kHalf ? 2 : 1);
  Scratch{kFloat * (row_floats + 8), kFloat * (row_floats * rows + up(rows, kBlock / typeSize))}.give(maxValue,
                                                                                                      minValue);
  return true;
}

bool GetRmsNormTilingInfo(const TensorShape& srcShape, const TensorShape& originSrcShape, uint32_t stackBufferByteSize,
                          uint32_t typeSize, EitherRmsNormTiling tiling, bool isBasicBlock) {
  const Call call(__func__);
  const uint32_t rows = dim(srcShape, 0) * dim(srcShape, 1), length = dim(srcShape, 2),
                 original_length = dim(originSrcShape, 2);
  const uint32_t row_floats = length * (typeSize == kHalf ? 2 : 1), floats = stackBufferByteSize / kFloat;
  // A round takes as many rows as fit with their sums.
  auto count = static_cast<uint32_t>(std::min<uint64_t>(rows, floats / (uint64_t{row_floats} + 1)));
  while (count * row_floats + up(count, 8) > floats) --count;
  count = !isBasicBlock ? std::min(count, 255U) : count >= 8 ? down(count, 8) : count;

  const bool is_padded_original = originSrcShape.GetDimNum() == 3 && dim(originSrcShape, 0) == dim(srcShape, 0) &&
                                  dim(originSrcShape, 1) == dim(srcShape, 1) && original_length > 0 &&
                                  original_length <= length;
  if (!rms_norm_accepts(call, srcShape, typeSize, isBasicBlock) ||
      !call.needs(is_padded_original, "a shape that is the original one with its rows padded") ||
      !call.needs(length * typeSize % kBlock == 0, "rows of whole 32-byte blocks") ||
      !call.needs(count > 0, "a shape with elements, and scratch for at least one row")) {
    return false;
  }
  fill(tiling, [&](optiling::RmsNormTiling& fields) {
    fields.set_bLength(dim(srcShape, 0));
    fields.set_sLength(dim(srcShape, 1));
    fields.set_hLength(length);
    fields.set_originalHLength(original_length);
    fields.set_reciprocalOfHLength(ratio(1, original_length));
    fields.set_mainBshLength(count * length);
    fields.set_mainBsLength(count);
    fields.set_mainBsLengthAlign(up(count, 8));
    fields.set_loopRound(rows / count);
    fields.set_inputTailPos(down(rows, count) * length);
    fields.set_tailBshLength(rows % count * length);
    fields.set_tailBsLength(rows % count);
  });
  return true;
}

}  // namespace AscendC
