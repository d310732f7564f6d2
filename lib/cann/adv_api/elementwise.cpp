#include "adv_api/elementwise.h"

#include <algorithm>

#include "tilingcalc/cann/adv_api/call.hpp"

namespace AscendC {
namespace {

// How many buffers of the input's size a function needs.
struct Buffers {
  uint32_t for_half, for_float, for_reused_float;

  uint32_t count(uint32_t type_size, bool reuses_source) const {
    return type_size != kFloat ? for_half : reuses_source ? for_reused_float : for_float;
  }
};

// With less than the max, a kernel works through the input in pieces of at least one instruction's operand.
Scratch in_buffers(uint32_t count, uint32_t bytes) { return {count * kRepeat, count * std::max(bytes, kRepeat)}; }

Scratch gelu_scratch(const TensorShape& shape) { return in_buffers(3, elements(shape) * kFloat); }
Scratch dropout_scratch(const TensorShape& shape) { return in_buffers(2, elements(shape) * kFloat); }

struct PowerBuffers {
  uint32_t count, extra_bytes;
};

PowerBuffers power_buffers(Arch arch, bool are_both_tensors, bool is_int, uint32_t type_size) {
  const uint32_t for_scalar = are_both_tensors ? 0 : 1;
  const bool is_2002 = arch == Arch::v2002;
  if (arch == Arch::v3510) return {is_int ? 0U : type_size == kFloat ? 3U : 6U, 0};
  if (is_int) return {(is_2002 ? 7 : 6) + for_scalar, 0};
  if (type_size == kFloat) return {(is_2002 ? 5 : 4) + for_scalar, kRepeat};
  return {is_2002 ? 16U : 14U, kRepeat};
}

Buffers round_buffers(Arch arch) { return arch == Arch::v2002 ? Buffers{2, 1, 1} : Buffers{1, 0, 0}; }

}  // namespace

// SIZE(Name) { ... } defines GetNameMaxMinTmpSize, and FACTOR(Name) { ... } defines GetNameTmpBufferFactorSize.
#define SIZE(Name)                                                                                                \
  void Get##Name##MaxMinTmpSize([[maybe_unused]] const TensorShape& srcShape, [[maybe_unused]] uint32_t typeSize, \
                                [[maybe_unused]] bool isReuseSource, uint32_t& maxValue, uint32_t& minValue)
#define FACTOR(Name)                                                                                  \
  void Get##Name##TmpBufferFactorSize([[maybe_unused]] uint32_t typeSize, uint32_t& maxLiveNodeCount, \
                                      uint32_t& extraBuf)

// The buffers that a function's factor function counts, for half and for float.
#define LIVE(Name, for_half, for_float)                                        \
  FACTOR(Name) {                                                               \
    maxLiveNodeCount = Buffers{for_half, for_float, 0}.count(typeSize, false); \
    extraBuf = 0;                                                              \
  }

// The buffers of a function's size, for half, for float, and for float with isReuseSource.
#define BUFFERS(Name, takes_no_elements, ...)                                                      \
  SIZE(Name) {                                                                                     \
    if (!(takes_no_elements) && !Call(__func__).needs_elements(srcShape)) return;                  \
    in_buffers(Buffers{__VA_ARGS__}.count(typeSize, isReuseSource), elements(srcShape) * typeSize) \
        .give(maxValue, minValue);                                                                 \
  }

// clang-format off
BUFFERS(Acos,    false,  6, 2, 2)  LIVE(Acos,    6, 2)
BUFFERS(Asin,    false,  6, 2, 2)  LIVE(Asin,    6, 2)
BUFFERS(Asinh,   false,  3, 3, 3)  LIVE(Asinh,   3, 3)
BUFFERS(Atan,    false, 12, 5, 5)  LIVE(Atan,   12, 5)
BUFFERS(Atanh,   false,  4, 1, 1)  LIVE(Atanh,   4, 1)
BUFFERS(Axpy,    false,  4, 0, 0)  LIVE(Axpy,    4, 1)
BUFFERS(Ceil,    false,  2, 1, 1)  LIVE(Ceil,    2, 1)
BUFFERS(Cosh,    false,  6, 2, 2)  LIVE(Cosh,    6, 2)
BUFFERS(Erf,     false,  8, 3, 3)  LIVE(Erf,     8, 3)
BUFFERS(Erfc,    false, 16, 7, 7)  LIVE(Erfc,   16, 7)
BUFFERS(Floor,   false,  2, 0, 0)  LIVE(Floor,   2, 0)
BUFFERS(Fmod,    false,  8, 1, 1)  LIVE(Fmod,    8, 1)
BUFFERS(Frac,    false,  4, 0, 0)  LIVE(Frac,    4, 0)
BUFFERS(GeGLU,   false,  4, 0, 0)  LIVE(GeGLU,   4, 0)
BUFFERS(Hypot,   false,  0, 0, 0)
BUFFERS(Log,     true,   0, 0, 0)  LIVE(Log,     0, 0)
BUFFERS(Log10,   true,   0, 0, 0)  LIVE(Log10,   0, 0)
BUFFERS(Sigmoid, false,  1, 1, 1)
BUFFERS(Sign,    true,   3, 3, 3)  LIVE(Sign,    3, 3)
BUFFERS(Sinh,    false,  4, 1, 1)  LIVE(Sinh,    4, 1)
BUFFERS(Tan,     false, 10, 4, 4)  LIVE(Tan,    10, 4)
BUFFERS(Tanh,    false,  4, 1, 1)  LIVE(Tanh,    4, 1)
BUFFERS(Trunc,   false,  2, 1, 1)  LIVE(Trunc,   2, 1)
BUFFERS(Xor,     true,   1, 1, 1)  LIVE(Xor,     1, 1)

// The sizes of these have formulas of their own, below.
LIVE(Acosh, 2, 1)  LIVE(Clamp, 1, 1)  LIVE(Cos, 8, 3)  LIVE(Exp, 8, 3)
LIVE(Lgamma, 13, 8)  LIVE(Log2, 2, 0)  LIVE(Sin, 8, 3)  LIVE(SwiGLU, 6, 0)

SIZE(Sin) {
  // clang-format on
  const Buffers buffers{isReuseSource ? 0U : 8U, 3, 2};
  in_buffers(buffers.count(typeSize, isReuseSource), elements(srcShape) * typeSize).give(maxValue, minValue);
}

SIZE(Cos) {
  if (Call(__func__).needs_elements(srcShape))
    GetSinMaxMinTmpSize(srcShape, typeSize, isReuseSource, maxValue, minValue);
}

SIZE(Acosh) {
  const Call call(__func__);
  if (!call.needs_elements(srcShape) || !call.needs_type_size(typeSize)) return;
  minValue = kFloat * kRepeat / typeSize;
  maxValue = std::max(kFloat * elements(srcShape), kRepeat * typeSize);
}

SIZE(Clamp) {
  const Call call(__func__);
  if (!call.needs_elements(srcShape) || !call.needs_type_size(typeSize)) return;
  minValue = kRepeat / typeSize;
  maxValue = std::max(elements(srcShape), kRepeat / typeSize);
}

SIZE(Log2) {
  if (!Call(__func__).needs_elements(srcShape)) return;
  in_buffers(typeSize == kHalf ? 1 : 0, elements(srcShape) * kFloat).give(maxValue, minValue);
}

SIZE(ReGlu) {
  if (!Call(__func__).needs(!isReuseSource, "isReuseSource to be false")) return;
  const Scratch scratch = typeSize == kHalf ? in_buffers(6, elements(srcShape) * kHalf) : Scratch{kRepeat, kRepeat};
  scratch.give(maxValue, minValue);
}

SIZE(Digamma) {
  const Call call(__func__);
  if (!call.needs_elements(srcShape)) return;
  const bool is_3510 = call.arch() == Arch::v3510;
  const Buffers buffers = is_3510 ? Buffers{4, 0, 0} : Buffers{16, 7, 6};
  in_buffers(buffers.count(typeSize, isReuseSource), elements(srcShape) * typeSize).give(maxValue, minValue);
  if (is_3510) minValue = maxValue;
}

FACTOR(Digamma) {
  const Buffers buffers = Call(__func__).arch() == Arch::v3510 ? Buffers{4, 0, 0} : Buffers{16, 7, 6};
  maxLiveNodeCount = buffers.count(typeSize, false);
  extraBuf = 0;
}

SIZE(Lgamma) {
  const Call call(__func__);
  if (!call.needs_elements(srcShape)) return;
  in_buffers(Buffers{26, 8, 7}.count(typeSize, isReuseSource), elements(srcShape) * typeSize).give(maxValue, minValue);
  if (call.arch() == Arch::v3510) maxValue = minValue = elements(srcShape) * kFloat;
}

FACTOR(Hypot) {
  if (Call(__func__).arch() == Arch::v3510) maxLiveNodeCount = 0;
  extraBuf = 0;
}

SIZE(DropOut) { dropout_scratch(srcShape).give(maxValue, minValue); }

#undef BUFFERS
#undef LIVE
#undef FACTOR
#undef SIZE

uint32_t GetDropOutMaxTmpSize(const TensorShape& srcShape, uint32_t, bool) { return dropout_scratch(srcShape).max; }
uint32_t GetDropOutMinTmpSize(const TensorShape& srcShape, uint32_t, bool) { return dropout_scratch(srcShape).min; }

uint32_t GetGeluMaxTmpSize(const TensorShape& srcShape, uint32_t) { return gelu_scratch(srcShape).max; }
uint32_t GetGeluMinTmpSize(const TensorShape& srcShape, uint32_t) { return gelu_scratch(srcShape).min; }
void GetGeluMaxMinTmpSize(const TensorShape& srcShape, uint32_t, uint32_t& maxValue, uint32_t& minValue) {
  gelu_scratch(srcShape).give(maxValue, minValue);
}

void GetSiluTmpSize(const TensorShape&, uint32_t, bool, uint32_t& maxValue, uint32_t& minValue) {
  maxValue = minValue = 0;
}
void GetSwishTmpSize(const TensorShape&, uint32_t, bool, uint32_t& maxValue, uint32_t& minValue) {
  maxValue = minValue = 0;
}

bool GetExpMaxMinTmpSize(const TensorShape& srcShape, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                         uint32_t& minValue) {
  in_buffers(Buffers{4, 3, 2}.count(typeSize, isReuseSource), elements(srcShape) * kFloat).give(maxValue, minValue);
  return true;
}

void GetSwiGLUMaxMinTmpSize(const TensorShape& srcShape, uint32_t typeSize, uint32_t& maxValue, uint32_t& minValue,
                            bool) {
  if (!Call(__func__).needs_elements(srcShape)) return;
  in_buffers(typeSize == kFloat ? 0 : 6, elements(srcShape) * typeSize).give(maxValue, minValue);
}

// On a 950 the vendor's two functions of Round leave all but the extra bytes as they were.
void GetRoundMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, const TensorShape& srcShape,
                           uint32_t typeSize, bool isReuseSource, uint32_t& maxValue, uint32_t& minValue) {
  const Call call(__func__, &ascendcPlatform);
  const Arch arch = call.arch();
  if (!call.needs_elements(srcShape) || arch == Arch::v3510) return;
  in_buffers(round_buffers(arch).count(typeSize, isReuseSource), elements(srcShape) * typeSize)
      .give(maxValue, minValue);
}

void GetRoundTmpBufferFactorSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, uint32_t typeSize,
                                 uint32_t& maxLiveNodeCount, uint32_t& extraBuf) {
  const Arch arch = Call(__func__, &ascendcPlatform).arch();
  if (arch != Arch::v3510) maxLiveNodeCount = round_buffers(arch).count(typeSize, false);
  extraBuf = 0;
}

void GetPowerMaxMinTmpSize(const TensorShape& srcShape1, const TensorShape& srcShape2, bool typeIsInt,
                           uint32_t typeSize, bool, uint32_t& maxValue, uint32_t& minValue) {
  const auto is_tensor = [](const TensorShape& shape) { return shape.GetDimNum() != 1 || shape.GetDim(0) != 1; };
  const uint32_t count = elements(is_tensor(srcShape1) ? srcShape1 : srcShape2);
  const Arch arch = Call(__func__).arch();
  if (arch == Arch::v3510) {
    maxValue = minValue = typeIsInt ? 0 : 3 * kFloat * count;
    return;
  }
  const PowerBuffers buffers = power_buffers(arch, is_tensor(srcShape1) && is_tensor(srcShape2), typeIsInt, typeSize);
  maxValue = buffers.count * std::max(count * typeSize, 64 * typeSize) + buffers.extra_bytes;
  minValue = buffers.count * (typeIsInt || typeSize == kFloat ? kRepeat : kRepeat / 2) + buffers.extra_bytes;
}

void GetPowerTmpBufferFactorSize(bool baseIsTensor, bool expIsTensor, bool typeIsInt, uint32_t typeSize,
                                 uint32_t& maxLiveNodeCount, uint32_t& extraBuffer) {
  const PowerBuffers buffers = power_buffers(Call(__func__).arch(), baseIsTensor && expIsTensor, typeIsInt, typeSize);
  maxLiveNodeCount = buffers.count;
  extraBuffer = buffers.extra_bytes;
}

}  // namespace AscendC
