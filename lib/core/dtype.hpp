// Element types. The numbers are those of ge::DataType, which also appear in users' files.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace tilingcalc {

// X(name, number, bits, other spellings)
#define TILINGCALC_DTYPES(X)                                             \
  X(float16, 1, 16, "fp16 half f16")                                     \
  X(bfloat16, 27, 16, "bf16")                                            \
  X(float32, 0, 32, "float fp32 f32")                                    \
  X(int8, 2, 8, "s8 i8")                                                 \
  X(int4, 29, 4, "s4 i4 int4b")                                          \
  X(int32, 3, 32, "s32 i32")                                             \
  X(float8_e4m3fn, 36, 8, "fp8_e4m3fn fp8_e4m3 float8_e4m3 e4m3fn e4m3") \
  X(float8_e5m2, 35, 8, "fp8_e5m2 e5m2")                                 \
  X(hifloat8, 34, 8, "hif8 hifp8")                                       \
  X(float4_e2m1, 40, 4, "fp4_e2m1 fp4x2_e2m1 e2m1 mxfp4")                \
  X(float4_e1m2, 41, 4, "fp4_e1m2 fp4x2_e1m2 e1m2")                      \
  X(float8_e8m0, 37, 8, "fp8_e8m0 e8m0")                                 \
  X(float6_e3m2, 38, 6, "")                                              \
  X(float6_e2m3, 39, 6, "")                                              \
  X(hifloat4, 42, 4, "")                                                 \
  X(float64, 11, 64, "double fp64 f64")                                  \
  X(int2, 31, 2, "")                                                     \
  X(int16, 6, 16, "s16 i16")                                             \
  X(int64, 9, 64, "s64 i64")                                             \
  X(uint1, 30, 1, "")                                                    \
  X(uint2, 32, 2, "")                                                    \
  X(uint8, 4, 8, "u8")                                                   \
  X(uint16, 7, 16, "u16")                                                \
  X(uint32, 8, 32, "u32")                                                \
  X(uint64, 10, 64, "u64")                                               \
  X(boolean, 12, 8, "bool")                                              \
  X(complex32, 33, 32, "")                                               \
  X(complex64, 16, 64, "")                                               \
  X(complex128, 17, 128, "")

enum class Dtype : uint8_t {
#define X(name, number, bits, spellings) name = (number),
  TILINGCALC_DTYPES(X)
#undef X
};

// The commonest first.
std::span<const Dtype> all_dtypes();

std::string_view name_of(Dtype dtype);
int bits_of(Dtype dtype);
// Of the types that a matmul takes, those that accumulate in int32.
constexpr bool is_integer(Dtype dtype) { return dtype == Dtype::int8 || dtype == Dtype::int4 || dtype == Dtype::int32; }

// Any spelling in use: fp16, half, DT_FLOAT16, torch.float16, int8_t. Throws InputError for an unknown one.
Dtype parse_dtype(std::string_view text);
std::optional<Dtype> dtype_numbered(int64_t number);

}  // namespace tilingcalc
