// Written by tilingcalc, tiler revision 2. To change it, run the command again:
//   tilingcalc export --soc 910b3 --m 1:8192 --n 11008 --k 4096 --dtype bf16 --dtype-c bf16 --trans-b --l2 cold --name
//   up
// clang-format off
// NOLINTBEGIN
#ifndef TILINGCALC_436189C3766398BD_H
#define TILINGCALC_436189C3766398BD_H

#include <stdint.h>

#ifndef TILINGCALC_EXPORT_1
#define TILINGCALC_EXPORT_1
#define TILINGCALC_FIELDS(X) X(usedCoreNum) X(M) X(N) X(Ka) X(Kb) X(singleCoreM) X(singleCoreN) X(singleCoreK) \
  X(baseM) X(baseN) X(baseK) X(depthA1) X(depthB1) X(stepM) X(stepN) X(isBias) X(transLength) X(iterateOrder) \
  X(shareMode) X(shareL1Size) X(shareL0CSize) X(shareUbSize) X(batchM) X(batchN) X(singleBatchM) X(singleBatchN) \
  X(stepKa) X(stepKb) X(depthAL1CacheUB) X(depthBL1CacheUB) X(dbL0A) X(dbL0B) X(dbL0C) X(ALayoutInfoB) \
  X(ALayoutInfoS) X(ALayoutInfoN) X(ALayoutInfoG) X(ALayoutInfoD) X(BLayoutInfoB) X(BLayoutInfoS) X(BLayoutInfoN) \
  X(BLayoutInfoG) X(BLayoutInfoD) X(CLayoutInfoB) X(CLayoutInfoS1) X(CLayoutInfoN) X(CLayoutInfoG) X(CLayoutInfoS2) \
  X(BatchNum)
namespace tilingcalc_export_1 {
struct Launch {
#define TILINGCALC_MEMBER(name) int32_t name;
  TILINGCALC_FIELDS(TILINGCALC_MEMBER) int32_t mxTypePara;
  uint32_t block_dim;
  uint64_t workspace_size, tiling_key;
};
// A field is set by its setter where there is one, and otherwise as a member.
#define TILINGCALC_PUT(name) \
  template <class T> auto put_##name(T& to, int32_t value, int) -> decltype(to.set_##name(value), void()) { to.set_##name(value); } \
  template <class T> auto put_##name(T& to, int32_t value, long) -> decltype(to.name = value, void()) { to.name = value; }
TILINGCALC_FIELDS(TILINGCALC_PUT) TILINGCALC_PUT(mxTypePara) TILINGCALC_PUT(reserved)
// CANN 8.1 calls the last field `reserved`.
template <class T> auto put_last(T& to, int32_t value, int) -> decltype(put_mxTypePara(to, value, 0)) { put_mxTypePara(to, value, 0); }
template <class T> void put_last(T& to, int32_t value, long) { put_reserved(to, value, 0); }
template <class T> bool assign(const Launch& from, T& to, uint32_t& block_dim) {
  if (from.block_dim == 0) return false;
#define TILINGCALC_ASSIGN(name) put_##name(to, from.name, 0);
  TILINGCALC_FIELDS(TILINGCALC_ASSIGN) put_last(to, from.mxTypePara, 0);
  block_dim = from.block_dim;
  return true;
}
inline int64_t ceil_div(int64_t value, int64_t divisor) { return (value + divisor - 1) / divisor; }
inline int32_t at_most(int64_t value, int64_t most) { return static_cast<int32_t>(value < most ? value : most); }
inline void cut_rows(Launch& launch, int64_t rows, int64_t parts, int32_t unit, int64_t cores_per_block, int64_t most_cores) {
  launch.singleCoreM = parts == 0 ? unit : at_most(ceil_div(ceil_div(rows, parts), unit) * unit, rows);
  launch.usedCoreNum = at_most(ceil_div(rows, launch.singleCoreM) * cores_per_block, most_cores);
}
template <class Range, int kCount> const Range& range_of(const Range (&ranges)[kCount], int64_t rows) {
  int low = 0;
  for (int high = kCount - 1; low < high;) {
    const int middle = (low + high) / 2;
    if (ranges[middle].last_m < rows) low = middle + 1; else high = middle;
  }
  return ranges[low];
}
// In any letter case; `lower` is in lower case.
inline bool is_chip(const char* given, const char* lower) {
  if (given == nullptr) return false;
  for (; *lower != 0; ++given, ++lower) {
    if ((*given >= 'A' && *given <= 'Z' ? *given - 'A' + 'a' : *given) != *lower) return false;
  }
  return *given == 0;
}
}  // namespace tilingcalc_export_1
#undef TILINGCALC_ASSIGN
#undef TILINGCALC_PUT
#undef TILINGCALC_MEMBER
#undef TILINGCALC_FIELDS
#endif

inline namespace tilingcalc_436189c3766398bd {

// M 1 to 8192, N 11008, K 4096 on Ascend910B3: dtype=bfloat16 dtype_c=bfloat16 trans_b l2=cold.
// Every M was tested against the rules. Its estimate is at most 2.95% above that of its own best tiling.
// The kernel's types, for CFG_MDL:
//   using AType = MatmulType<TPosition::GM, CubeFormat::ND, bfloat16_t, false>;
//   using BType = MatmulType<TPosition::GM, CubeFormat::ND, bfloat16_t, true>;
//   using CType = MatmulType<TPosition::GM, CubeFormat::ND, bfloat16_t>;
//   using BiasType = MatmulType<TPosition::GM, CubeFormat::ND, float>;
// The kernel must:
// - define ASCENDC_CUBE_ONLY before lib/matmul_intf.h.
// - stay idle on a core that has no block: one from usedCoreNum on, or past the last block.
// - call SetSingleShape or SetTail with each block's real size: a tail is smaller, and the size persists.
inline tilingcalc_export_1::Launch up_launch(int64_t m) {
  tilingcalc_export_1::Launch launch = tilingcalc_export_1::Launch();
  if (m < 1 || m > 8192) return launch;
  struct Range {
    int32_t last_m; int32_t m_parts; int32_t m_unit; int32_t cores_per_m_block; int32_t singleCoreN; int32_t baseM;
    int32_t baseN; int32_t baseK; int32_t depthA1; int32_t depthB1; int32_t iterateOrder; int32_t shareL1Size;
    int32_t shareL0CSize; int32_t stepKa; int32_t stepKb; int32_t dbL0C;
  };
  static const Range kRanges[] = {
      {48, 1, 1, 20, 560, 48, 320, 32, 32, 16, 0, 425984, 61440, 16, 8, 2},
      {112, 1, 1, 20, 560, 112, 288, 32, 16, 16, 0, 409600, 129024, 8, 8, 1},
      {160, 1, 1, 20, 560, 160, 192, 64, 8, 8, 0, 360448, 122880, 4, 4, 1},
      {224, 1, 1, 20, 560, 224, 144, 64, 8, 8, 0, 376832, 129024, 4, 4, 1},
      {288, 2, 16, 10, 1104, 144, 224, 64, 8, 8, 0, 376832, 129024, 4, 4, 1},
      {320, 1, 1, 20, 560, 160, 192, 64, 8, 8, 0, 360448, 122880, 4, 4, 1},
      {384, 2, 16, 10, 1104, 192, 160, 64, 8, 8, 0, 360448, 122880, 4, 4, 1},
      {448, 1, 1, 20, 560, 224, 144, 64, 8, 8, 0, 376832, 129024, 4, 4, 1},
      {512, 0, 128, 5, 2208, 128, 256, 64, 8, 8, 1, 393216, 131072, 4, 4, 1},
      {576, 2, 16, 10, 1104, 144, 224, 64, 8, 8, 0, 376832, 129024, 4, 4, 1},
      {672, 1, 1, 20, 560, 224, 144, 64, 8, 8, 0, 376832, 129024, 4, 4, 1},
      {720, 0, 144, 4, 2752, 144, 224, 64, 8, 8, 1, 376832, 129024, 4, 4, 1},
      {768, 2, 16, 10, 1104, 192, 160, 64, 8, 8, 0, 360448, 122880, 4, 4, 1},
      {800, 0, 160, 4, 2752, 160, 192, 64, 8, 8, 1, 360448, 122880, 4, 4, 1},
      {880, 0, 176, 4, 2752, 176, 176, 64, 8, 8, 1, 360448, 123904, 4, 4, 1},
      {896, 0, 224, 5, 2208, 224, 144, 64, 8, 8, 1, 376832, 129024, 4, 4, 1},
      {960, 0, 192, 4, 2752, 192, 160, 64, 8, 8, 1, 360448, 122880, 4, 4, 1},
      {1120, 1, 1, 20, 560, 224, 144, 64, 8, 8, 0, 376832, 129024, 4, 4, 1},
      {1152, 0, 288, 5, 2208, 144, 224, 64, 8, 8, 0, 376832, 129024, 4, 4, 1},
      {1280, 0, 128, 2, 5504, 128, 256, 64, 8, 8, 1, 393216, 131072, 4, 4, 1},
      {1344, 1, 1, 20, 560, 224, 144, 64, 8, 8, 0, 376832, 129024, 4, 4, 1},
      {1440, 0, 144, 2, 5504, 144, 224, 64, 8, 8, 1, 376832, 129024, 4, 4, 1},
      {1568, 1, 1, 20, 560, 224, 144, 64, 8, 8, 0, 376832, 129024, 4, 4, 1},
      {1600, 0, 160, 2, 5504, 160, 192, 64, 8, 8, 1, 360448, 122880, 4, 4, 1},
      {1760, 5, 16, 4, 2752, 176, 176, 64, 8, 8, 1, 360448, 123904, 4, 4, 1},
      {1858, 1, 1, 20, 560, 224, 144, 64, 8, 8, 0, 376832, 129024, 4, 4, 1},
      {1920, 0, 192, 2, 5504, 192, 160, 64, 8, 8, 1, 360448, 122880, 4, 4, 1},
      {2080, 0, 208, 2, 5504, 208, 144, 64, 8, 8, 1, 360448, 119808, 4, 4, 1},
      {2464, 1, 1, 20, 560, 224, 144, 64, 8, 8, 0, 376832, 129024, 4, 4, 1},
      {2560, 0, 128, 1, 11008, 128, 256, 64, 8, 8, 1, 393216, 131072, 4, 4, 1},
      {2688, 2, 16, 10, 1104, 224, 144, 64, 8, 8, 0, 376832, 129024, 4, 4, 1},
      {2880, 10, 16, 2, 5504, 144, 224, 64, 8, 8, 1, 376832, 129024, 4, 4, 1},
      {3200, 10, 16, 2, 5504, 160, 192, 64, 8, 8, 1, 360448, 122880, 4, 4, 1},
      {3520, 10, 16, 2, 5504, 176, 176, 64, 8, 8, 1, 360448, 123904, 4, 4, 1},
      {3840, 10, 16, 2, 5504, 192, 160, 64, 8, 8, 1, 360448, 122880, 4, 4, 1},
      {4480, 10, 16, 2, 5504, 224, 144, 64, 8, 8, 1, 376832, 129024, 4, 4, 1},
      {5120, 10, 16, 2, 5504, 256, 128, 64, 8, 8, 1, 393216, 131072, 4, 4, 1},
      {5760, 20, 16, 1, 11008, 144, 224, 64, 8, 8, 1, 376832, 129024, 4, 4, 1},
      {6720, 10, 16, 2, 5504, 224, 144, 64, 8, 8, 1, 376832, 129024, 4, 4, 1},
      {7680, 10, 16, 2, 5504, 256, 128, 64, 8, 8, 1, 393216, 131072, 4, 4, 1},
      {8192, 10, 16, 2, 5504, 208, 144, 64, 8, 8, 1, 360448, 119808, 4, 4, 1},
  };
  const Range& range = tilingcalc_export_1::range_of(kRanges, m);
  const int32_t rows = static_cast<int32_t>(m);
  tilingcalc_export_1::cut_rows(launch, rows, range.m_parts, range.m_unit, range.cores_per_m_block, 20);
  launch.M = rows; launch.N = 11008; launch.Ka = 4096; launch.Kb = 4096; launch.singleCoreN = range.singleCoreN;
  launch.singleCoreK = 4096; launch.baseM = range.baseM; launch.baseN = range.baseN; launch.baseK = range.baseK;
  launch.depthA1 = range.depthA1; launch.depthB1 = range.depthB1; launch.stepM = 1; launch.stepN = 1;
  launch.iterateOrder = range.iterateOrder; launch.shareL1Size = range.shareL1Size;
  launch.shareL0CSize = range.shareL0CSize; launch.batchM = 1; launch.batchN = 1; launch.singleBatchM = 1;
  launch.singleBatchN = 1; launch.stepKa = range.stepKa; launch.stepKb = range.stepKb; launch.dbL0A = 2;
  launch.dbL0B = 2; launch.dbL0C = range.dbL0C;
  launch.block_dim = static_cast<uint32_t>(tilingcalc_export_1::ceil_div(launch.usedCoreNum, 1));
  launch.workspace_size = static_cast<uint64_t>(int64_t{16777216});
  launch.tiling_key = 35782664;
  return launch;
}
// Sets every field, or gives false for an M that it does not cover. The other two then give 0.
template <class Tiling>
bool up(int64_t m, Tiling& tiling, uint32_t& block_dim) {
  return tilingcalc_export_1::assign(up_launch(m), tiling, block_dim);
}
inline uint64_t up_workspace_size(int64_t m) { return up_launch(m).workspace_size; }
inline uint64_t up_tiling_key(int64_t m) { return up_launch(m).tiling_key; }

}  // inline namespace

#endif
// NOLINTEND
// clang-format on
