#include "lib/matmul/bmm_tiling.h"

#include "tilingcalc/cann/matmul/tiler_state.hpp"
#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/matmul/problem/grid.hpp"

namespace matmul_tiling {
namespace {

using namespace tilingcalc;

int32_t last_grid(const TilerState& state, int32_t& cores, int32_t& along_m, int32_t& along_n) {
  const Tiling* tiling = state.last_tiling();
  if (tiling == nullptr) return kRefused;
  cores = tiling->usedCoreNum;
  const Problem* problem = state.last_problem();
  along_m =
      narrow(problem != nullptr ? blocks_along(*problem, *tiling, Axis::m) : ceil_div(tiling->M, tiling->singleCoreM));
  along_n =
      narrow(problem != nullptr ? blocks_along(*problem, *tiling, Axis::n) : ceil_div(tiling->N, tiling->singleCoreN));
  return kAccepted;
}

void set_positive(std::initializer_list<std::pair<int32_t*, int32_t>> sizes) {
  for (const auto& [member, size] : sizes) {
    if (size > 0) *member = size;
  }
}

}  // namespace

int32_t MultiCoreMatmulTiling::SetDim(int32_t cores) {
  const SetterCall call(*state_, *this, __func__, cores);
  if (cores <= 0 && cores != kNotSet) return call.refuse(std::to_string(cores) + " cores can do no work");
  blockDim = cores == kNotSet ? 1 : cores;
  return kAccepted;
}

int32_t MultiCoreMatmulTiling::SetSingleShape(int32_t m, int32_t n, int32_t k) {
  const SetterCall call(*state_, *this, __func__, m, n, k);
  set_positive({{&singleCoreM, m}, {&singleCoreN, n}, {&singleCoreK, k}});
  return kAccepted;
}

int32_t MultiCoreMatmulTiling::SetSingleRange(int32_t max_m, int32_t max_n, int32_t max_k, int32_t min_m, int32_t min_n,
                                              int32_t min_k) {
  const SetterCall call(*state_, *this, __func__, max_m, max_n, max_k, min_m, min_n, min_k);
  return call.set_sizes({{Key::max_single_m, max_m},
                         {Key::max_single_n, max_n},
                         {Key::max_single_k, max_k},
                         {Key::min_single_m, min_m},
                         {Key::min_single_n, min_n},
                         {Key::min_single_k, min_k}},
                        Weight::optional);
}

int32_t MultiCoreMatmulTiling::SetAlignSplit(int32_t m, int32_t n, int32_t k) {
  const SetterCall call(*state_, *this, __func__, m, n, k);
  set_positive({{&alignSingleM, m}, {&alignSingleN, n}, {&alignSingleK, k}});
  return kAccepted;
}

void MultiCoreMatmulTiling::EnableMultiCoreSplitK(bool enabled) {
  const SetterCall call(*state_, *this, __func__, enabled);
  enableSplitK_ = enabled;
}

void MultiCoreMatmulTiling::SetSplitK(bool enabled) {
  const SetterCall call(*state_, *this, __func__, enabled);
  enableSplitK_ = enabled;
}

int32_t MultiCoreMatmulTiling::GetSingleShape(int32_t& m, int32_t& n, int32_t& k) const {
  const Tiling* tiling = state_->last_tiling();
  if (tiling == nullptr) return kRefused;
  m = tiling->singleCoreM;
  n = tiling->singleCoreN;
  k = tiling->singleCoreK;
  return kAccepted;
}

int32_t MultiCoreMatmulTiling::GetCoreNum(int32_t& cores, int32_t& along_m, int32_t& along_n) const {
  return last_grid(*state_, cores, along_m, along_n);
}

int32_t BatchMatmulTiling::GetCoreNum(int32_t& cores, int32_t& along_m, int32_t& along_n, int32_t& batch_m,
                                      int32_t& batch_n) const {
  if (last_grid(*state_, cores, along_m, along_n) != kAccepted) return kRefused;
  batch_m = state_->last_tiling()->batchM;
  batch_n = state_->last_tiling()->batchN;
  return kAccepted;
}

}  // namespace matmul_tiling
