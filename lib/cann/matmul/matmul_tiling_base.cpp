#include <fmt/core.h>

#include <algorithm>

#include "lib/matmul/matmul_tiling_base.h"
#include "tilingcalc/cann/matmul/conversions.hpp"
#include "tilingcalc/cann/matmul/tiler_state.hpp"
#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/matmul/problem/footprint.hpp"
#include "tilingcalc/matmul/problem/problem.hpp"

namespace matmul_tiling {
namespace {

using namespace tilingcalc;

int32_t set_input(const SetterCall& call, Side side, MatTilingType& input, TPosition position, CubeFormat format,
                  DataType type, bool transposed) {
  const SideKeys& keys = kSideKeys[side];
  if (call.refuses(keys.position, position) || call.refuses(keys.format, format) || call.refuses(keys.dtype, type))
    return kRefused;
  input.pos = position;
  input.type = format;
  input.dataType = type;
  input.isTrans = transposed;
  return kAccepted;
}

int32_t set_scale(const SetterCall& call, Side side, MatTilingType& input, TPosition position, CubeFormat format,
                  bool transposed) {
  const SideKeys& keys = kSideKeys[side];
  if (call.refuses(keys.scale_position, position) || call.refuses(keys.scale_format, format)) return kRefused;
  input.hasSetScaleType = true;
  input.scalePos = position;
  input.scaleType = format;
  input.isScaleTrans = transposed;
  return kAccepted;
}

int32_t set_layout(const SetterCall& call, MatmulTilerData& data, Key key, const Layout& layout) {
  if (std::ranges::min(layout) <= 0) return call.refuse("every size of a layout must be positive");
  const auto members = layout_members(data, key);
  for (size_t i = 0; i < layout.size(); ++i) *members[i] = layout[i];
  return kAccepted;
}

int32_t field_of_last(const TilerState& state, Field field) {
  return state.last_tiling() != nullptr ? (*state.last_tiling())[field] : kNotSet;
}

}  // namespace

MatmulApiTilingBase::MatmulApiTilingBase() : MatmulApiTilingBase(PlatformInfo{}) { state_->log.start(*this); }

MatmulApiTilingBase::MatmulApiTilingBase(const platform_ascendc::PlatformAscendC& platform)
    : state_(std::make_unique<TilerState>(*this, platform)) {
  state_->log.start(*this, platform);
}

MatmulApiTilingBase::MatmulApiTilingBase(const PlatformInfo& platform)
    : state_(std::make_unique<TilerState>(*this, platform)) {
  state_->log.start(*this, platform);
}

MatmulApiTilingBase::MatmulApiTilingBase(const MatmulApiTilingBase& other)
    : MatmulTilerData(other), state_(std::make_unique<TilerState>(*other.state_)) {}
MatmulApiTilingBase::~MatmulApiTilingBase() = default;

MatmulApiTilingBase& MatmulApiTilingBase::operator=(const MatmulApiTilingBase& other) {
  if (this == &other) return *this;
  MatmulTilerData::operator=(other);
  *state_ = *other.state_;
  return *this;
}

int32_t MatmulApiTilingBase::SetAType(TPosition position, CubeFormat format, DataType type, bool transposed) {
  const SetterCall call(*state_, *this, __func__, position, format, type, transposed);
  return set_input(call, Side::a, aType_, position, format, type, transposed);
}

int32_t MatmulApiTilingBase::SetBType(TPosition position, CubeFormat format, DataType type, bool transposed) {
  const SetterCall call(*state_, *this, __func__, position, format, type, transposed);
  return set_input(call, Side::b, bType_, position, format, type, transposed);
}

int32_t MatmulApiTilingBase::SetCType(TPosition position, CubeFormat format, DataType type) {
  const SetterCall call(*state_, *this, __func__, position, format, type);
  if (call.refuses(Key::pos_c, position) || call.refuses(Key::format_c, format) || call.refuses(Key::dtype_c, type))
    return kRefused;
  cType_ = {position, format, type};
  return kAccepted;
}

int32_t MatmulApiTilingBase::SetBiasType(TPosition position, CubeFormat format, DataType type) {
  const SetterCall call(*state_, *this, __func__, position, format, type);
  if (call.refuses(Key::pos_bias, position) || call.refuses(Key::dtype_bias, type)) return kRefused;
  biasType_ = {position, CubeFormat::ND, type};
  if (format != CubeFormat::ND) return call.refuse("a bias is one ND row, and is tiled as that", Weight::optional);
  return kAccepted;
}

int32_t MatmulApiTilingBase::SetScaleAType(TPosition position, CubeFormat format, bool transposed) {
  const SetterCall call(*state_, *this, __func__, position, format, transposed);
  return set_scale(call, Side::a, aType_, position, format, transposed);
}

int32_t MatmulApiTilingBase::SetScaleBType(TPosition position, CubeFormat format, bool transposed) {
  const SetterCall call(*state_, *this, __func__, position, format, transposed);
  return set_scale(call, Side::b, bType_, position, format, transposed);
}

int32_t MatmulApiTilingBase::EnableBias(bool enabled) {
  const SetterCall call(*state_, *this, __func__, enabled);
  isBias = enabled;
  return kAccepted;
}

int32_t MatmulApiTilingBase::SetBias(bool enabled) {
  const SetterCall call(*state_, *this, __func__, enabled);
  isBias = enabled;
  return kAccepted;
}

int32_t MatmulApiTilingBase::SetShape(int32_t m, int32_t n, int32_t k) {
  const SetterCall call(*state_, *this, __func__, m, n, k);
  if (call.set_sizes({{Key::m, m}, {Key::n, n}, {Key::k, k}}) != kAccepted) return kRefused;
  for (const auto& [stored, size] : {std::pair{&orgM, m}, {&orgN, n}, {&orgKa, k}, {&orgKb, k}}) {
    if (*stored <= 0) *stored = size;
  }
  return kAccepted;
}

int32_t MatmulApiTilingBase::SetOrgShape(int32_t m, int32_t n, int32_t k) {
  const SetterCall call(*state_, *this, __func__, m, n, k);
  return call.set_sizes({{Key::org_m, m}, {Key::org_n, n}, {Key::org_ka, k}, {Key::org_kb, k}});
}

int32_t MatmulApiTilingBase::SetOrgShape(int32_t m, int32_t n, int32_t ka, int32_t kb) {
  const SetterCall call(*state_, *this, __func__, m, n, ka, kb);
  return call.set_sizes({{Key::org_m, m}, {Key::org_n, n}, {Key::org_ka, ka}, {Key::org_kb, kb}});
}

int32_t MatmulApiTilingBase::SetALayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
  const SetterCall call(*state_, *this, __func__, b, s, n, g, d);
  return set_layout(call, *this, Key::layout_a, {b, s, n, g, d});
}

int32_t MatmulApiTilingBase::SetBLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
  const SetterCall call(*state_, *this, __func__, b, s, n, g, d);
  return set_layout(call, *this, Key::layout_b, {b, s, n, g, d});
}

int32_t MatmulApiTilingBase::SetCLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
  const SetterCall call(*state_, *this, __func__, b, s, n, g, d);
  return set_layout(call, *this, Key::layout_c, {b, s, n, g, d});
}

int32_t MatmulApiTilingBase::SetBatchInfoForNormal(int32_t batch_a, int32_t batch_b, int32_t m, int32_t n, int32_t k) {
  const SetterCall call(*state_, *this, __func__, batch_a, batch_b, m, n, k);
  if (std::min({batch_a, batch_b, m, n, k}) <= 0) return call.refuse("every size must be positive");
  state_->request.set(Key::batch_layout, BatchLayout::normal);
  set_layout(call, *this, Key::layout_a, {batch_a, m, 1, 1, k});
  set_layout(call, *this, Key::layout_b, {batch_b, n, 1, 1, k});
  return set_layout(call, *this, Key::layout_c, {std::max(batch_a, batch_b), m, 1, 1, n});
}

int32_t MatmulApiTilingBase::SetBatchNum(int32_t batch) {
  const SetterCall call(*state_, *this, __func__, batch);
  return call.set_sizes({{Key::batch_num, batch}});
}

int32_t MatmulApiTilingBase::SetBufferSpace(int32_t l1, int32_t l0c, int32_t ub, int32_t bt) {
  const SetterCall call(*state_, *this, __func__, l1, l0c, ub, bt);
  const std::array sizes{l1, l0c, ub, bt};
  const auto buffers = limited_buffers(bufferPool_);
  for (size_t i = 0; i < sizes.size(); ++i) {
    const auto [key, available] = buffers[i];
    if (sizes[i] == kNotSet || (sizes[i] >= 0 && sizes[i] <= *available)) continue;
    return call.refuse(
        fmt::format("{} is {}, but from 0 to {} bytes are available", name_of(key), sizes[i], *available),
        Weight::optional);
  }
  for (size_t i = 0; i < sizes.size(); ++i) {
    const auto [key, available] = buffers[i];
    if (sizes[i] != kNotSet) *available = key == Key::bt_size ? sizes[i] : narrow(round_down(sizes[i], kBlockBytes));
  }
  return kAccepted;
}

int32_t MatmulApiTilingBase::SetFixSplit(int32_t base_m, int32_t base_n, int32_t base_k) {
  const SetterCall call(*state_, *this, __func__, base_m, base_n, base_k);
  const int64_t c0 = c0_of(from_api(aType_.dataType).value_or(Dtype::float32));
  for (const auto& [key, size, unit] :
       {std::tuple{Key::base_m, base_m, kFractal}, {Key::base_n, base_n, kFractal}, {Key::base_k, base_k, c0}}) {
    if (size <= 0 || size % unit == 0) continue;
    return call.refuse(fmt::format("{} {} is not a multiple of {}", name_of(key), size, unit), Weight::optional);
  }
  return call.set_sizes({{Key::base_m, base_m}, {Key::base_n, base_n}, {Key::base_k, base_k}}, Weight::optional);
}

int32_t MatmulApiTilingBase::SetSplitRange(int32_t max_m, int32_t max_n, int32_t max_k, int32_t min_m, int32_t min_n,
                                           int32_t min_k) {
  const SetterCall call(*state_, *this, __func__, max_m, max_n, max_k, min_m, min_n, min_k);
  return call.set_sizes({{Key::max_base_m, max_m},
                         {Key::max_base_n, max_n},
                         {Key::max_base_k, max_k},
                         {Key::min_base_m, min_m},
                         {Key::min_base_n, min_n},
                         {Key::min_base_k, min_k}},
                        Weight::optional);
}

int32_t MatmulApiTilingBase::SetTraverse(MatrixTraverse traverse) {
  const SetterCall call(*state_, *this, __func__, traverse);
  if (call.refuses(Key::traverse, traverse)) return kRefused;
  traverse_ = traverse;
  return kAccepted;
}

int32_t MatmulApiTilingBase::SetDequantType(DequantType type) {
  const SetterCall call(*state_, *this, __func__, type);
  if (call.refuses(Key::dequant, type)) return kRefused;
  deqType = type;
  state_->request.set(Key::dequant, *from_api(type));
  return kAccepted;
}

int32_t MatmulApiTilingBase::SetMadType(MatrixMadType type) {
  const SetterCall call(*state_, *this, __func__, type);
  if (type < MatrixMadType::NORMAL || type > MatrixMadType::MXMODE)
    return call.refuse(fmt::format("{} is no MatrixMadType", static_cast<int32_t>(type)));
  madType_ = type;
  return kAccepted;
}

int32_t MatmulApiTilingBase::SetSparse(bool sparse) {
  const SetterCall call(*state_, *this, __func__, sparse);
  isSparse_ = sparse;
  return kAccepted;
}

void MatmulApiTilingBase::SetMatmulConfigParams(int32_t type, bool l1_cache, ScheduleType schedule,
                                                MatrixTraverse traverse, bool vector_nd2nz) {
  const SetterCall call(*state_, *this, __func__, type, l1_cache, schedule, traverse, vector_nd2nz);
  mmConfigType = type;
  enableL1CacheUB = l1_cache;
  scheduleType = schedule;
  traverse_ = traverse;
  enVecND2NZ = vector_nd2nz;
  state_->request.set(Key::kernel_template, type == 0 ? Template::norm : Template::mdl);
}

void MatmulApiTilingBase::SetMatmulConfigParams(const MatmulConfigParams& params) {
  SetMatmulConfigParams(params.mmConfigType, params.enableL1CacheUB, params.scheduleType, params.traverse,
                        params.enVecND2NZ);
}

int32_t MatmulApiTilingBase::SetDoubleBuffer(bool a, bool b, bool c, bool bias, bool nd2nz, bool nz2nd) {
  const SetterCall call(*state_, *this, __func__, a, b, c, bias, nd2nz, nz2nd);
  state_->notes = {
      "SetDoubleBuffer is reserved and does nothing, in CANN as here: the tiler chooses the double buffers"};
  return kAccepted;
}

int64_t MatmulApiTilingBase::GetTiling(optiling::TCubeTiling& tiling) {
  const int64_t status = GetTiling(tiling_);
  if (status != kAccepted) return status;
#define X(name) tiling.set_##name(tiling_.name);
  TILINGCALC_TILING_FIELDS(X)
#undef X
  return kAccepted;
}

int64_t MatmulApiTilingBase::GetTiling(AscendC::tiling::TCubeTiling& tiling) {
  const int64_t status = state_->get_tiling(*this, class_name());
  if (status != kAccepted) return status;
  const Tiling& answer = *state_->last_tiling();
#define X(name) tiling.name = tiling_.name = answer.name;
  TILINGCALC_TILING_FIELDS(X)
#undef X
  return kAccepted;
}

int32_t MatmulApiTilingBase::GetBaseM() const { return field_of_last(*state_, Field::baseM); }
int32_t MatmulApiTilingBase::GetBaseN() const { return field_of_last(*state_, Field::baseN); }
int32_t MatmulApiTilingBase::GetBaseK() const { return field_of_last(*state_, Field::baseK); }

bool MatmulApiTilingBase::EnableL1BankConflictOptimise() const {
  if (state_->last_problem() == nullptr) return false;
  const Problem& problem = *state_->last_problem();
  const Tiling& tiling = *state_->last_tiling();
  int64_t first_half = l1_bias_bytes(problem, tiling),
          second_half = problem.dequant == Dequant::tensor ? l1_dequant_bytes(problem, tiling) : 0;
  for (const Side side : kSides) {
    if (problem.input[side].position != Position::gm) return false;
    const int64_t window =
        l1_block_bytes(problem, side, tiling.base(side), tiling.baseK) * tiling.step(side) * tiling.step_k(side);
    first_half += window;
    second_half += l1_operand_bytes(problem, tiling, side) - window;
  }
  return problem.kernel_template == Template::mdl && std::max(first_half, second_half) <= problem.chip->l1_size / 2;
}

}  // namespace matmul_tiling
