// The vendor's element types and tensor formats, each listed once, and their C spellings.
#pragma once

// X(name, number, size): the size is in bytes, 1000 + bits below one byte, and -1 when there is none.
// The Matmul API has the older types too, under the same numbers.
// clang-format off
#define TILINGCALC_OLDER_DATA_TYPES(X)                                                                            \
  X(FLOAT, 0, 4) X(FLOAT16, 1, 2) X(INT8, 2, 1) X(INT32, 3, 4) X(UINT8, 4, 1) X(INT16, 6, 2) X(UINT16, 7, 2)      \
  X(UINT32, 8, 4) X(INT64, 9, 8) X(UINT64, 10, 8) X(DOUBLE, 11, 8) X(BOOL, 12, 1) X(STRING, 13, -1)               \
  X(DUAL_SUB_INT8, 14, 1) X(DUAL_SUB_UINT8, 15, 1) X(COMPLEX64, 16, 8) X(COMPLEX128, 17, 16) X(QINT8, 18, 1)      \
  X(QINT16, 19, 2) X(QINT32, 20, 4) X(QUINT8, 21, 1) X(QUINT16, 22, 2) X(RESOURCE, 23, 8) X(STRING_REF, 24, -1)   \
  X(DUAL, 25, 5) X(VARIANT, 26, 8) X(BF16, 27, 2) X(UNDEFINED, 28, -1) X(INT4, 29, 1004) X(UINT1, 30, 1001)       \
  X(INT2, 31, 1002) X(UINT2, 32, 1002)
#define TILINGCALC_GE_DATA_TYPES(X)                                                                               \
  TILINGCALC_OLDER_DATA_TYPES(X) X(COMPLEX32, 33, 4) X(HIFLOAT8, 34, 1) X(FLOAT8_E5M2, 35, 1)                     \
  X(FLOAT8_E4M3FN, 36, 1) X(FLOAT8_E8M0, 37, 1) X(FLOAT6_E3M2, 38, 1006) X(FLOAT6_E2M3, 39, 1006)                 \
  X(FLOAT4_E2M1, 40, 1004) X(FLOAT4_E1M2, 41, 1004) X(HIFLOAT4, 42, 1004)

// Numbered from 0.
#define TILINGCALC_GE_FORMATS(X)                                                                                  \
  X(NCHW) X(NHWC) X(ND) X(NC1HWC0) X(FRACTAL_Z) X(NC1C0HWPAD) X(NHWC1C0) X(FSR_NCHW) X(FRACTAL_DECONV) X(C1HWNC0) \
  X(FRACTAL_DECONV_TRANSPOSE) X(FRACTAL_DECONV_SP_STRIDE_TRANS) X(NC1HWC0_C04) X(FRACTAL_Z_C04) X(CHWN)           \
  X(FRACTAL_DECONV_SP_STRIDE8_TRANS) X(HWCN) X(NC1KHKWHWC0) X(BN_WEIGHT) X(FILTER_HWCK)                           \
  X(HASHTABLE_LOOKUP_LOOKUPS) X(HASHTABLE_LOOKUP_KEYS) X(HASHTABLE_LOOKUP_VALUE) X(HASHTABLE_LOOKUP_OUTPUT)       \
  X(HASHTABLE_LOOKUP_HITS) X(C1HWNCoC0) X(MD) X(NDHWC) X(FRACTAL_ZZ) X(FRACTAL_NZ)                                \
  X(NCDHW) X(DHWCN) X(NDC1HWC0) X(FRACTAL_Z_3D) X(CN) X(NC) X(DHWNC) X(FRACTAL_Z_3D_TRANSPOSE)                    \
  X(FRACTAL_ZN_LSTM) X(FRACTAL_Z_G)                                                                               \
  X(RESERVED) X(ALL) X(NULL) X(ND_RNN_BIAS) X(FRACTAL_ZN_RNN) X(NYUV) X(NYUV_A) X(NCL) X(FRACTAL_Z_WINO)          \
  X(C1HWC0) X(FRACTAL_NZ_C0_16) X(FRACTAL_NZ_C0_32) X(FRACTAL_NZ_C0_2) X(FRACTAL_NZ_C0_4) X(FRACTAL_NZ_C0_8)
// clang-format on

#define TILINGCALC_ENUMERATOR(name, number, size) C_DT_##name = (number),
enum C_DataType { TILINGCALC_GE_DATA_TYPES(TILINGCALC_ENUMERATOR) C_DT_MAX };
#undef TILINGCALC_ENUMERATOR

#define TILINGCALC_ENUMERATOR(name) C_FORMAT_##name,
enum C_Format { TILINGCALC_GE_FORMATS(TILINGCALC_ENUMERATOR) C_FORMAT_END, C_FORMAT_MAX = 0xff };
#undef TILINGCALC_ENUMERATOR
