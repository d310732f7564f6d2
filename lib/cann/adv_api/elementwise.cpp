#include <array>

#include "tilingcalc/cann/adv_api/call.hpp"

namespace AscendC {
namespace {

// With less than the max, a kernel works through the input in pieces of at least one instruction's operand.
Scratch in_buffers(uint32_t count, uint32_t bytes) { return {count * kRepeat, count * std::max(bytes, kRepeat)}; }
Scratch exactly(uint32_t bytes) { return {bytes, bytes}; }

// One call: `n` elements of `t` bytes.
struct Elementwise {
  Call call;
  const TensorShape& shape;
  uint32_t t;
  bool reuses_source;
  uint32_t n = elements(shape);

  bool is_filled() const { return call.needs_elements(shape); }
  bool is_sized() const { return is_filled() && call.needs_type_size(t); }
  bool on_3510() const { return call.arch() == Arch::v3510; }
  // So many buffers of the input's size: for half, for float, and for float with isReuseSource.
  Scratch buffers(uint32_t for_half, uint32_t for_float, uint32_t for_reused) const {
    return in_buffers(t != kFloat ? for_half : reuses_source ? for_reused : for_float, n * t);
  }
};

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

}  // namespace

// A row of SIZE defines GetNameMaxMinTmpSize, by when it accepts the call `in` and what scratch it then gives. A row of
// LIVE defines GetNameTmpBufferFactorSize, by its buffers for half and for float.
#define SIZE(Name, accepts, ...)                                                                    \
  void Get##Name##MaxMinTmpSize(const TensorShape& srcShape, uint32_t typeSize, bool isReuseSource, \
                                uint32_t& maxValue, uint32_t& minValue) {                           \
    if (const Elementwise in{Call(__func__), srcShape, typeSize, isReuseSource}; accepts)           \
      (__VA_ARGS__).give(maxValue, minValue);                                                       \
  }
#define LIVE(Name, for_half, for_float)                                                                    \
  void Get##Name##TmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount, uint32_t& extraBuf) { \
    maxLiveNodeCount = std::array{for_half, for_float}[typeSize == kFloat ? 1 : 0];                        \
    extraBuf = 0;                                                                                          \
  }

// clang-format off
SIZE(Acos,    in.is_filled(), in.buffers( 6, 2, 2))  LIVE(Acos,   6, 2)
SIZE(Asin,    in.is_filled(), in.buffers( 6, 2, 2))  LIVE(Asin,   6, 2)
SIZE(Asinh,   in.is_filled(), in.buffers( 3, 3, 3))  LIVE(Asinh,  3, 3)
SIZE(Atan,    in.is_filled(), in.buffers(12, 5, 5))  LIVE(Atan,  12, 5)
SIZE(Atanh,   in.is_filled(), in.buffers( 4, 1, 1))  LIVE(Atanh,  4, 1)
SIZE(Axpy,    in.is_filled(), in.buffers( 4, 0, 0))  LIVE(Axpy,   4, 1)
SIZE(Ceil,    in.is_filled(), in.buffers( 2, 1, 1))  LIVE(Ceil,   2, 1)
SIZE(Cosh,    in.is_filled(), in.buffers( 6, 2, 2))  LIVE(Cosh,   6, 2)
SIZE(Erf,     in.is_filled(), in.buffers( 8, 3, 3))  LIVE(Erf,    8, 3)
SIZE(Erfc,    in.is_filled(), in.buffers(16, 7, 7))  LIVE(Erfc,  16, 7)
SIZE(Floor,   in.is_filled(), in.buffers( 2, 0, 0))  LIVE(Floor,  2, 0)
SIZE(Fmod,    in.is_filled(), in.buffers( 8, 1, 1))  LIVE(Fmod,   8, 1)
SIZE(Frac,    in.is_filled(), in.buffers( 4, 0, 0))  LIVE(Frac,   4, 0)
SIZE(GeGLU,   in.is_filled(), in.buffers( 4, 0, 0))  LIVE(GeGLU,  4, 0)
SIZE(Hypot,   in.is_filled(), in.buffers( 0, 0, 0))
SIZE(Log,     true,           in.buffers( 0, 0, 0))  LIVE(Log,    0, 0)
SIZE(Log10,   true,           in.buffers( 0, 0, 0))  LIVE(Log10,  0, 0)
SIZE(Sigmoid, in.is_filled(), in.buffers( 1, 1, 1))
SIZE(Sign,    true,           in.buffers( 3, 3, 3))  LIVE(Sign,   3, 3)
SIZE(Sinh,    in.is_filled(), in.buffers( 4, 1, 1))  LIVE(Sinh,   4, 1)
SIZE(Tan,     in.is_filled(), in.buffers(10, 4, 4))  LIVE(Tan,   10, 4)
SIZE(Tanh,    in.is_filled(), in.buffers( 4, 1, 1))  LIVE(Tanh,   4, 1)
SIZE(Trunc,   in.is_filled(), in.buffers( 2, 1, 1))  LIVE(Trunc,  2, 1)
SIZE(Xor,     true,           in.buffers( 1, 1, 1))  LIVE(Xor,    1, 1)

SIZE(Acosh,   in.is_sized(),  Scratch{kFloat * kRepeat / in.t, std::max(kFloat * in.n, kRepeat * in.t)})
SIZE(Clamp,   in.is_sized(),  Scratch{kRepeat / in.t, std::max(in.n, kRepeat / in.t)})
SIZE(Cos,     in.is_filled(), in.buffers(in.reuses_source ? 0 : 8, 3, 2))
SIZE(Digamma, in.is_filled(), in.on_3510() ? exactly(in.buffers(4, 0, 0).max) : in.buffers(16, 7, 6))
SIZE(DropOut, true,           in_buffers(2, in.n * kFloat))
SIZE(Lgamma,  in.is_filled(), in.on_3510() ? exactly(in.n * kFloat) : in.buffers(26, 8, 7))
SIZE(Log2,    in.is_filled(), in_buffers(in.t == kHalf ? 1 : 0, in.n * kFloat))
SIZE(Sin,     true,           in.buffers(in.reuses_source ? 0 : 8, 3, 2))
SIZE(ReGlu,   in.call.needs(!in.reuses_source, "isReuseSource to be false"),
                              in.t == kHalf ? in.buffers(6, 0, 0) : exactly(kRepeat))
LIVE(Acosh, 2, 1)    LIVE(Clamp, 1, 1)  LIVE(Cos, 8, 3)  LIVE(Exp, 8, 3)
LIVE(Lgamma, 13, 8)  LIVE(Log2, 2, 0)   LIVE(Sin, 8, 3)  LIVE(SwiGLU, 6, 0)
LIVE(Digamma, Call(__func__).arch() == Arch::v3510 ? 4 : 16, Call(__func__).arch() == Arch::v3510 ? 0 : 7)
#undef LIVE
#undef SIZE

void GetHypotTmpBufferFactorSize(uint32_t, uint32_t& maxLiveNodeCount, uint32_t& extraBuf) {
  // clang-format on
  if (Call(__func__).arch() == Arch::v3510) maxLiveNodeCount = 0;
  extraBuf = 0;
}

void GetGeluMaxMinTmpSize(const TensorShape& srcShape, uint32_t, uint32_t& maxValue, uint32_t& minValue) {
  in_buffers(3, elements(srcShape) * kFloat).give(maxValue, minValue);
}

void GetSiluTmpSize(const TensorShape&, uint32_t, bool, uint32_t& maxValue, uint32_t& minValue) {
  maxValue = minValue = 0;
}

bool GetExpMaxMinTmpSize(const TensorShape& srcShape, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                         uint32_t& minValue) {
  in_buffers(typeSize != kFloat ? 4 : isReuseSource ? 2 : 3, elements(srcShape) * kFloat).give(maxValue, minValue);
  return true;
}

void GetSwiGLUMaxMinTmpSize(const TensorShape& srcShape, uint32_t typeSize, uint32_t& maxValue, uint32_t& minValue,
                            bool) {
  if (!Call(__func__).needs_elements(srcShape)) return;
  in_buffers(typeSize == kFloat ? 0 : 6, elements(srcShape) * typeSize).give(maxValue, minValue);
}

// On a 950 the vendor's two functions of Round leave all but the extra bytes as they were.
void GetRoundMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, const TensorShape& srcShape,
                           uint32_t typeSize, bool, uint32_t& maxValue, uint32_t& minValue) {
  const Elementwise in{Call(__func__, &ascendcPlatform), srcShape, typeSize, false};
  if (!in.is_filled() || in.on_3510()) return;
  (in.call.arch() == Arch::v2002 ? in.buffers(2, 1, 1) : in.buffers(1, 0, 0)).give(maxValue, minValue);
}

void GetRoundTmpBufferFactorSize(const platform_ascendc::PlatformAscendC& ascendcPlatform, uint32_t typeSize,
                                 uint32_t& maxLiveNodeCount, uint32_t& extraBuf) {
  const Arch arch = Call(__func__, &ascendcPlatform).arch();
  if (arch != Arch::v3510) maxLiveNodeCount = (typeSize == kFloat ? 0 : 1) + (arch == Arch::v2002 ? 1 : 0);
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
