// What the three Matmul tiling classes share. Setters return 0, or -1 when they refuse; an argument of -1 means
// "not set". A refusal, like a failed GetTiling, logs its reason at warning level with the words "MatmulApi Tiling".
#pragma once

#include <cstdint>
#include <memory>

#include "kernel_tiling/kernel_tiling.h"
#include "lib/matmul/matmul_tiler_data.h"
#include "lib/matmul/matmul_tiling_types.h"
#include "lib/matmul/matmul_tilingdata.h"

namespace tilingcalc {
class TilerState;
}

namespace matmul_tiling {

class MatmulApiTilingBase : public MatmulTilerData {
 public:
  // For an Ascend 910B.
  MatmulApiTilingBase();
  explicit MatmulApiTilingBase(const platform_ascendc::PlatformAscendC& platform);
  explicit MatmulApiTilingBase(const PlatformInfo& platform);
  MatmulApiTilingBase(const MatmulApiTilingBase& other);
  MatmulApiTilingBase& operator=(const MatmulApiTilingBase& other);
  virtual ~MatmulApiTilingBase();

  // An operand that is never set is in GM, ND and DT_FLOAT.
  int32_t SetAType(TPosition position, CubeFormat format, DataType type, bool transposed = false);
  int32_t SetBType(TPosition position, CubeFormat format, DataType type, bool transposed = false);
  int32_t SetCType(TPosition position, CubeFormat format, DataType type);
  int32_t SetBiasType(TPosition position, CubeFormat format, DataType type);
  // They act once SetMadType has selected MXMODE.
  int32_t SetScaleAType(TPosition position, CubeFormat format, bool transposed = false);
  int32_t SetScaleBType(TPosition position, CubeFormat format, bool transposed = true);
  int32_t EnableBias(bool enabled = false);
  int32_t SetBias(bool enabled = false);

  // What is computed. It is also the original shape until that is set.
  int32_t SetShape(int32_t m, int32_t n, int32_t k);
  int32_t SetOrgShape(int32_t m, int32_t n, int32_t k);
  int32_t SetOrgShape(int32_t m, int32_t n, int32_t ka, int32_t kb);

  int32_t SetALayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d);
  int32_t SetBLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d);
  int32_t SetCLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d);
  int32_t SetBatchInfoForNormal(int32_t batch_a, int32_t batch_b, int32_t m, int32_t n, int32_t k);
  int32_t SetBatchNum(int32_t batch);

  // Can only lower a size.
  int32_t SetBufferSpace(int32_t l1 = -1, int32_t l0c = -1, int32_t ub = -1, int32_t bt = -1);
  // Unlike CANN, these two act on every argument.
  int32_t SetFixSplit(int32_t base_m = -1, int32_t base_n = -1, int32_t base_k = -1);
  int32_t SetSplitRange(int32_t max_m = -1, int32_t max_n = -1, int32_t max_k = -1, int32_t min_m = -1,
                        int32_t min_n = -1, int32_t min_k = -1);

  int32_t SetTraverse(MatrixTraverse traverse);
  int32_t SetMadType(MatrixMadType type);
  int32_t SetDequantType(DequantType type);
  int32_t SetSparse(bool sparse = false);
  // These replace an earlier SetTraverse, with NOSET too. What they cannot honour makes GetTiling fail.
  void SetMatmulConfigParams(int32_t type = 1, bool l1_cache = false,
                             ScheduleType schedule = ScheduleType::INNER_PRODUCT,
                             MatrixTraverse traverse = MatrixTraverse::NOSET, bool vector_nd2nz = false);
  void SetMatmulConfigParams(const MatmulConfigParams& params);
  // Reserved by the vendor: it only leaves a note.
  int32_t SetDoubleBuffer(bool a, bool b, bool c, bool bias, bool nd2nz = true, bool nz2nd = true);

  // 0, or -1 with `tiling` untouched. Success logs a "MatmulTiling:" line for each field at info level.
  int64_t GetTiling(optiling::TCubeTiling& tiling);
  int64_t GetTiling(AscendC::tiling::TCubeTiling& tiling);

  // Of the last GetTiling; -1 or false when it failed or there was none.
  int32_t GetBaseM() const;
  int32_t GetBaseN() const;
  int32_t GetBaseK() const;
  bool EnableL1BankConflictOptimise() const;

 protected:
  virtual const char* class_name() const { return "MatmulApiTiling"; }

  std::unique_ptr<tilingcalc::TilerState> state_;
};

}  // namespace matmul_tiling
