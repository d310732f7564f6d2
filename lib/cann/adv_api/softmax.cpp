#include "tilingcalc/cann/adv_api/call.hpp"

namespace AscendC {
namespace {

enum class Kind : uint8_t { plain, flash, grad, flash_v2 };

// One call of the family. It sees the input as `m` rows of `k` elements, and keeps each row's maximum and sum in a
// block of `e` elements.
struct SoftMaxCall {
  const char* function;
  Kind kind;
  const TensorShape& shape;
  uint32_t type_size;
  // This is isUpdate, but for Grad isFront.
  bool is_update = false;
  // Only FlashV2 has these.
  uint32_t max_type_size = type_size;
  bool is_basic_block = false, broadcasts_output = false;

  uint32_t k = last_dim(shape), m = k > 0 ? elements(shape) / k : 0, e = max_type_size == kHalf ? 16 : 8;
  bool is_half = type_size == kHalf, is_front = is_update;

  uint32_t max_size() const;
  uint32_t min_size() const;
  void tile(uint32_t scratch_bytes, EitherSoftMaxTiling destination) const;

  bool is_accepted() const;
  bool has_whole_blocks() const { return k % 64 == 0 && m % 8 == 0; }
  bool is_blocked() const { return is_basic_block && has_whole_blocks(); }
  uint32_t floats_per_row(bool blocked) const;
  Scratch floats_on_3510() const;
  uint32_t rows_per_step(uint32_t scratch_bytes) const;
};

// A step that works in basic blocks takes fewer elements than this.
constexpr uint32_t kStepLimit = 16384;

bool SoftMaxCall::is_accepted() const {
  const Call call(function);
  return call.needs_elements(shape) && call.needs_half_or_float(type_size) && call.needs_half_or_float(max_type_size);
}

uint32_t SoftMaxCall::floats_per_row(bool blocked) const {
  switch (kind) {
    case Kind::plain: return e + k + 64;
    case Kind::flash: return is_update ? 4 * e + 2 * k : e + k + 64;
    case Kind::grad: return is_half ? 2 * e + 3 * k + 64 : (is_front ? e : 2 * e) + k + 64;
    case Kind::flash_v2: break;
  }
  if (blocked) return e + (is_half ? k : 0) + (k == 1024 ? 128 : 64);
  return is_half ? 2 * e + k + 64 : e + 64;
}

Scratch SoftMaxCall::floats_on_3510() const {
  if (kind == Kind::grad) return {is_front ? up(m, 64) : up(2 * m, 128), m * floats_per_row(false)};
  const Scratch whole{m * (e + k), m * (e + k + 64)};
  if (!is_update) {
    const auto padded_by = [&](uint32_t padding) { return m * (padding + k) + 256 + up(m, 8); };
    return {std::max(padded_by(is_basic_block ? 4 : 8), whole.min), std::max(padded_by(8), whole.max)};
  }
  if (kind == Kind::flash) return whole;
  const uint32_t min = is_half ? up(2 * m, 128) + m * (k + 16 + e) : up(m, 64) + 2 * m * e;
  return {min, m <= 2 ? min : is_half && is_blocked() ? whole.max : m * floats_per_row(false)};
}

uint32_t SoftMaxCall::max_size() const {
  if (!is_accepted()) return 0;
  if (Call(function).arch() == Arch::v3510) return kFloat * floats_on_3510().max;
  uint32_t rows = m;
  while (is_blocked() && rows * k >= kStepLimit) rows /= 2;
  return kFloat * floats_per_row(is_blocked()) * rows;
}

uint32_t SoftMaxCall::min_size() const {
  if (!is_accepted()) return 0;
  if (Call(function).arch() == Arch::v3510) return kFloat * floats_on_3510().min;
  const bool blocked = is_basic_block && k % 64 == 0;
  const uint32_t rows = broadcasts_output ? std::min(kBlock / type_size, m) : blocked ? 8 : 1;
  return kFloat * floats_per_row(blocked) * rows;
}

uint32_t SoftMaxCall::rows_per_step(uint32_t scratch_bytes) const {
  const auto trimmed = [&](uint32_t rows, uint32_t unit) { return unit < rows && rows < m ? down(rows, unit) : rows; };
  // Equal steps of whole basic blocks need no tail.
  const auto fitted = [&](uint32_t rows) {
    if (rows <= 8 || !has_whole_blocks()) return rows;
    rows = down(rows, 8);
    while (m % rows != 0) rows -= 8;
    while (rows * k >= kStepLimit) rows /= 2;
    return rows;
  };
  const uint32_t rows = std::min(scratch_bytes / kFloat / std::max(floats_per_row(is_blocked()), 1U), m);
  if (kind != Kind::flash_v2) return fitted(trimmed(rows, 8));
  return trimmed(is_blocked() ? fitted(rows) : rows, is_half && broadcasts_output ? 16 : 8);
}

void SoftMaxCall::tile(uint32_t scratch_bytes, EitherSoftMaxTiling destination) const {
  if (!is_accepted()) return;
  const uint32_t rows = rows_per_step(scratch_bytes), tail = rows > 0 ? m % rows : 0;
  if (rows == 0) Call(function).warn("gave steps of 0 rows, so the kernel would compute nothing");
  fill(destination, [&](optiling::SoftMaxTiling& tiling) {
    tiling.set_srcM(m);
    tiling.set_srcK(k);
    tiling.set_srcSize(m * k);
    tiling.set_outMaxM(m);
    tiling.set_outMaxK(e);
    tiling.set_outMaxSize(m * e);
    tiling.set_splitM(rows);
    tiling.set_splitK(k);
    tiling.set_splitSize(rows * k);
    tiling.set_reduceM(rows);
    tiling.set_reduceK(e);
    tiling.set_reduceSize(rows * e);
    tiling.set_rangeM(rows > 0 ? m / rows : 0);
    tiling.set_tailM(tail);
    tiling.set_tailSplitSize(tail * k);
    tiling.set_tailReduceSize(tail * e);
  });
}

}  // namespace

#define SIZES(Bound, size)                                                                                            \
  uint32_t GetSoftMax##Bound##TmpSize(const TensorShape& srcShape, uint32_t dataTypeSize, bool) {                     \
    return SoftMaxCall{__func__, Kind::plain, srcShape, dataTypeSize}.size();                                         \
  }                                                                                                                   \
  uint32_t GetSoftMaxFlash##Bound##TmpSize(const TensorShape& srcShape, uint32_t dataTypeSize, bool isUpdate, bool) { \
    return SoftMaxCall{__func__, Kind::flash, srcShape, dataTypeSize, isUpdate}.size();                               \
  }                                                                                                                   \
  uint32_t GetSoftMaxGrad##Bound##TmpSize(const TensorShape& srcShape, uint32_t dataTypeSize, bool isFront, bool) {   \
    return SoftMaxCall{__func__, Kind::grad, srcShape, dataTypeSize, isFront}.size();                                 \
  }                                                                                                                   \
  uint32_t GetSoftMaxFlashV2##Bound##TmpSize(const TensorShape& srcShape, uint32_t dataTypeSize1,                     \
                                             uint32_t dataTypeSize2, bool isUpdate, bool isBasicBlock,                \
                                             bool isFlashOutputBrc) {                                                 \
    return SoftMaxCall{__func__, Kind::flash_v2, srcShape,     dataTypeSize1,                                         \
                       isUpdate, dataTypeSize2,  isBasicBlock, isFlashOutputBrc}                                      \
        .size();                                                                                                      \
  }
SIZES(Max, max_size)
SIZES(Min, min_size)
#undef SIZES

void SoftMaxTilingFunc(const TensorShape& srcShape, uint32_t dataTypeSize, uint32_t localWorkSpaceSize,
                       EitherSoftMaxTiling softmaxTiling) {
  SoftMaxCall{__func__, Kind::plain, srcShape, dataTypeSize}.tile(localWorkSpaceSize, softmaxTiling);
}

void SoftMaxFlashTilingFunc(const TensorShape& srcShape, uint32_t dataTypeSize, uint32_t localWorkSpaceSize,
                            EitherSoftMaxTiling softmaxFlashTiling, bool isUpdate) {
  SoftMaxCall{__func__, Kind::flash, srcShape, dataTypeSize, isUpdate}.tile(localWorkSpaceSize, softmaxFlashTiling);
}

void SoftMaxGradTilingFunc(const TensorShape& srcShape, uint32_t dataTypeSize, uint32_t localWorkSpaceSize,
                           EitherSoftMaxTiling softmaxGradTiling, bool isFront) {
  SoftMaxCall{__func__, Kind::grad, srcShape, dataTypeSize, isFront}.tile(localWorkSpaceSize, softmaxGradTiling);
}

void SoftMaxFlashV2TilingFunc(const TensorShape& srcShape, uint32_t dataTypeSize1, uint32_t dataTypeSize2,
                              uint32_t localWorkSpaceSize, EitherSoftMaxTiling softmaxFlashTiling, bool isUpdate,
                              bool isBasicBlock, bool isFlashOutputBrc) {
  SoftMaxCall{__func__, Kind::flash_v2, srcShape,     dataTypeSize1,
              isUpdate, dataTypeSize2,  isBasicBlock, isFlashOutputBrc}
      .tile(localWorkSpaceSize, softmaxFlashTiling);
}

bool IsBasicBlockInSoftMax(EitherSoftMaxTiling tiling, uint32_t dataTypeSize) {
  const uint32_t k = tiling.as_class != nullptr ? tiling.as_class->get_srcK() : tiling.as_plain->srcK;
  const uint32_t tail_rows = tiling.as_class != nullptr ? tiling.as_class->get_tailM() : tiling.as_plain->tailM;
  return dataTypeSize > 0 && tail_rows == 0 && k % 64 == 0 && k >= kRepeat / dataTypeSize && k < 2048;
}

}  // namespace AscendC
