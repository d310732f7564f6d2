#include <fmt/core.h>

#include <algorithm>

#include "lib/matmul/matmul_tiling_base.h"
#include "tilingcalc/cann/matmul/conversions.hpp"
#include "tilingcalc/cann/matmul/tiler_state.hpp"
#include "tilingcalc/cann/platform_bridge.hpp"
#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/matmul/footprint.hpp"
#include "tilingcalc/matmul/problem.hpp"

namespace matmul_tiling {
namespace {

using namespace tilingcalc;

// Sets a key from one of the API's enumerations, or says why not.
template <typename Theirs>
bool set_converted(TilerState& state, std::string_view setter, Key key, Theirs value) {
  const auto ours = from_api(value);
  if (ours) {
    state.request.set(key, *ours);
  } else {
    state.refuse(setter, fmt::format("{} is no value for {}", static_cast<int32_t>(value), name_of(key)),
                 Weight::essential);
  }
  return ours.has_value();
}

int32_t set_input(TilerState& state, std::string_view setter, Side side, TPosition position, CubeFormat format,
                  DataType type, bool transposed) {
  const SideKeys& keys = kSideKeys[side];
  state.request.set(keys.transposed, transposed);
  const bool set = set_converted(state, setter, keys.position, position) &&
                   set_converted(state, setter, keys.format, format) && set_converted(state, setter, keys.dtype, type);
  return set ? state.accept(setter) : kRefused;
}

int32_t set_scale(TilerState& state, std::string_view setter, Side side, TPosition position, CubeFormat format,
                  bool transposed) {
  const SideKeys& keys = kSideKeys[side];
  state.request.set(Key::mx, true).set(keys.scale_transposed, transposed);
  const bool set = set_converted(state, setter, keys.scale_position, position) &&
                   set_converted(state, setter, keys.scale_format, format);
  return set ? state.accept(setter) : kRefused;
}

int32_t set_layout(TilerState& state, std::string_view setter, Key key, const Layout& layout) {
  if (std::ranges::min(layout) <= 0)
    return state.refuse(setter, "every size of a layout must be positive", Weight::essential);
  state.request.set_layout(key, layout);
  return state.accept(setter);
}

// For the enumerations that number their values as ours do, from `first`.
template <typename Theirs>
int32_t set_choice(TilerState& state, std::string_view setter, Key key, Theirs value, int32_t first = 0) {
  const int64_t index = static_cast<int64_t>(value) + first;
  if (index < first || index >= std::ssize(info_of(key).choices().values)) {
    return state.refuse(setter, fmt::format("{} is no value for {}", index - first, name_of(key)), Weight::essential);
  }
  state.request.set(key, index);
  return state.accept(setter);
}

int32_t field_of_last(const TilerState& state, Field field) {
  return state.last_tiling() != nullptr ? (*state.last_tiling())[field] : kNotSet;
}

template <typename Struct>
int64_t get_tiling(TilerState& state, Struct& out) {
  const Tiling* tiling = state.get_tiling();
  if (tiling == nullptr) return kRefused;
  copy_to_api(*tiling, out);
  return kAccepted;
}

}  // namespace

MatmulApiTilingBase::MatmulApiTilingBase() : MatmulApiTilingBase(PlatformInfo{}) {}
MatmulApiTilingBase::MatmulApiTilingBase(const platform_ascendc::PlatformAscendC& platform)
    : state_(std::make_unique<TilerState>(profile_of(platform))) {}
MatmulApiTilingBase::MatmulApiTilingBase(const PlatformInfo& platform)
    : state_(std::make_unique<TilerState>(platform)) {}
MatmulApiTilingBase::MatmulApiTilingBase(const MatmulApiTilingBase& other)
    : state_(std::make_unique<TilerState>(*other.state_)) {}
MatmulApiTilingBase::~MatmulApiTilingBase() = default;

MatmulApiTilingBase& MatmulApiTilingBase::operator=(const MatmulApiTilingBase& other) {
  if (this != &other) *state_ = *other.state_;
  return *this;
}

int32_t MatmulApiTilingBase::SetAType(TPosition position, CubeFormat format, DataType type, bool transposed) {
  return set_input(*state_, __func__, Side::a, position, format, type, transposed);
}

int32_t MatmulApiTilingBase::SetBType(TPosition position, CubeFormat format, DataType type, bool transposed) {
  return set_input(*state_, __func__, Side::b, position, format, type, transposed);
}

int32_t MatmulApiTilingBase::SetCType(TPosition position, CubeFormat format, DataType type) {
  const bool set = set_converted(*state_, __func__, Key::pos_c, position) &&
                   set_converted(*state_, __func__, Key::format_c, format) &&
                   set_converted(*state_, __func__, Key::dtype_c, type);
  return set ? state_->accept(__func__) : kRefused;
}

int32_t MatmulApiTilingBase::SetBiasType(TPosition position, CubeFormat format, DataType type) {
  if (!set_converted(*state_, __func__, Key::pos_bias, position) ||
      !set_converted(*state_, __func__, Key::dtype_bias, type)) {
    return kRefused;
  }
  if (format != CubeFormat::ND)
    return state_->refuse(__func__, "a bias is one ND row, and is tiled as that", Weight::optional);
  return state_->accept(__func__);
}

int32_t MatmulApiTilingBase::SetScaleAType(TPosition position, CubeFormat format, bool transposed) {
  return set_scale(*state_, __func__, Side::a, position, format, transposed);
}

int32_t MatmulApiTilingBase::SetScaleBType(TPosition position, CubeFormat format, bool transposed) {
  return set_scale(*state_, __func__, Side::b, position, format, transposed);
}

int32_t MatmulApiTilingBase::EnableBias(bool enabled) {
  state_->request.set(Key::bias, enabled);
  return kAccepted;
}

int32_t MatmulApiTilingBase::SetBias(bool enabled) { return EnableBias(enabled); }

int32_t MatmulApiTilingBase::SetShape(int32_t m, int32_t n, int32_t k) {
  if (state_->set_sizes(__func__, {{Key::m, m}, {Key::n, n}, {Key::k, k}}, Weight::essential) != kAccepted)
    return kRefused;
  for (const auto& [key, size] : {std::pair{Key::org_m, m}, {Key::org_n, n}, {Key::org_ka, k}, {Key::org_kb, k}}) {
    if (size != kNotSet && !state_->request.has(key)) state_->request.set(key, size);
  }
  return kAccepted;
}

int32_t MatmulApiTilingBase::SetOrgShape(int32_t m, int32_t n, int32_t k) { return SetOrgShape(m, n, k, k); }

int32_t MatmulApiTilingBase::SetOrgShape(int32_t m, int32_t n, int32_t ka, int32_t kb) {
  return state_->set_sizes(__func__, {{Key::org_m, m}, {Key::org_n, n}, {Key::org_ka, ka}, {Key::org_kb, kb}},
                           Weight::essential);
}

int32_t MatmulApiTilingBase::SetALayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
  return set_layout(*state_, __func__, Key::layout_a, {b, s, n, g, d});
}

int32_t MatmulApiTilingBase::SetBLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
  return set_layout(*state_, __func__, Key::layout_b, {b, s, n, g, d});
}

int32_t MatmulApiTilingBase::SetCLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
  return set_layout(*state_, __func__, Key::layout_c, {b, s, n, g, d});
}

int32_t MatmulApiTilingBase::SetBatchInfoForNormal(int32_t batch_a, int32_t batch_b, int32_t m, int32_t n, int32_t k) {
  if (std::min({batch_a, batch_b, m, n, k}) <= 0)
    return state_->refuse(__func__, "every size must be positive", Weight::essential);
  state_->request.set(Key::batch_layout, BatchLayout::normal)
      .set_layout(Key::layout_a, {batch_a, m, 1, 1, k})
      .set_layout(Key::layout_b, {batch_b, n, 1, 1, k})
      .set_layout(Key::layout_c, {std::max(batch_a, batch_b), m, 1, 1, n});
  return state_->accept(__func__);
}

int32_t MatmulApiTilingBase::SetBatchNum(int32_t batch) {
  return state_->set_sizes(__func__, {{Key::batch_num, batch}}, Weight::essential);
}

int32_t MatmulApiTilingBase::SetBufferSpace(int32_t l1, int32_t l0c, int32_t ub, int32_t bt) {
  const std::array<std::pair<Key, int32_t>, 4> sizes{
      {{Key::l1_size, l1}, {Key::l0c_size, l0c}, {Key::ub_size, ub}, {Key::bt_size, bt}}};
  for (const auto& [key, size] : sizes) {
    if (size == kNotSet || (size >= 0 && size <= state_->available(key))) continue;
    return state_->refuse(
        __func__,
        fmt::format("{} is {}, but from 0 to {} bytes are available", name_of(key), size, state_->available(key)),
        Weight::optional);
  }
  for (const auto& [key, size] : sizes) {
    if (size != kNotSet) state_->request.set(key, key == Key::bt_size ? size : round_down(size, kBlockBytes));
  }
  return state_->accept(__func__);
}

int32_t MatmulApiTilingBase::SetFixSplit(int32_t base_m, int32_t base_n, int32_t base_k) {
  const int64_t c0 = c0_of(state_->request.get<Dtype>(Key::dtype_a));
  for (const auto& [key, size, unit] :
       {std::tuple{Key::base_m, base_m, kFractal}, {Key::base_n, base_n, kFractal}, {Key::base_k, base_k, c0}}) {
    if (size <= 0 || size % unit == 0) continue;
    return state_->refuse(__func__, fmt::format("{} {} is not a multiple of {}", name_of(key), size, unit),
                          Weight::optional);
  }
  return state_->set_sizes(__func__, {{Key::base_m, base_m}, {Key::base_n, base_n}, {Key::base_k, base_k}},
                           Weight::optional);
}

int32_t MatmulApiTilingBase::SetSplitRange(int32_t max_m, int32_t max_n, int32_t max_k, int32_t min_m, int32_t min_n,
                                           int32_t min_k) {
  return state_->set_sizes(__func__,
                           {{Key::max_base_m, max_m},
                            {Key::max_base_n, max_n},
                            {Key::max_base_k, max_k},
                            {Key::min_base_m, min_m},
                            {Key::min_base_n, min_n},
                            {Key::min_base_k, min_k}},
                           Weight::optional);
}

int32_t MatmulApiTilingBase::SetTraverse(MatrixTraverse traverse) {
  return set_choice(*state_, __func__, Key::traverse, traverse);
}

int32_t MatmulApiTilingBase::SetDequantType(DequantType type) {
  return set_choice(*state_, __func__, Key::dequant, type, static_cast<int32_t>(Dequant::scalar));
}

int32_t MatmulApiTilingBase::SetMadType(MatrixMadType type) {
  if (type < MatrixMadType::NORMAL || type > MatrixMadType::MXMODE) {
    return state_->refuse(__func__, fmt::format("{} is no MatrixMadType", static_cast<int32_t>(type)),
                          Weight::essential);
  }
  state_->request.set(Key::hf32, type == MatrixMadType::HF32).set(Key::mx, type == MatrixMadType::MXMODE);
  return state_->accept(__func__);
}

int32_t MatmulApiTilingBase::SetSparse(bool sparse) {
  state_->request.set(Key::sparse, sparse);
  return kAccepted;
}

void MatmulApiTilingBase::SetMatmulConfigParams(int32_t type, bool l1_cache, ScheduleType schedule,
                                                MatrixTraverse traverse, bool vector_nd2nz) {
  const std::string_view setter = __func__;
  const auto refuse = [&](const std::string& reason) { state_->refuse(setter, reason, Weight::essential); };
  if (type != 0 && type != 1) return refuse(fmt::format("the template is 0 (Norm) or 1 (MDL), not {}", type));
  if (l1_cache) return refuse("tilingcalc does not size the UB cache of enableL1CacheUB");
  if (vector_nd2nz && state_->chip() != nullptr && !state_->chip()->matmul.converts_nd_in_ub) {
    return refuse(
        fmt::format("enVecND2NZ is for chips that convert ND in UB, which {} does not", state_->chip()->name));
  }
  state_->request.set(Key::kernel_template, type == 0 ? Template::norm : Template::mdl);
  if (traverse != MatrixTraverse::NOSET) SetTraverse(traverse);
  set_choice(*state_, setter, Key::schedule, schedule);
}

void MatmulApiTilingBase::SetMatmulConfigParams(const MatmulConfigParams& params) {
  SetMatmulConfigParams(params.mmConfigType, params.enableL1CacheUB, params.scheduleType, params.traverse,
                        params.enVecND2NZ);
}

int32_t MatmulApiTilingBase::SetDoubleBuffer(bool /*a*/, bool /*b*/, bool /*c*/, bool /*bias*/, bool /*nd2nz*/,
                                             bool /*nz2nd*/) {
  state_->notes = {
      "SetDoubleBuffer is reserved and does nothing, in CANN as here: the tiler chooses the double buffers"};
  return kAccepted;
}

int64_t MatmulApiTilingBase::GetTiling(optiling::TCubeTiling& tiling) { return get_tiling(*state_, tiling); }
int64_t MatmulApiTilingBase::GetTiling(AscendC::tiling::TCubeTiling& tiling) { return get_tiling(*state_, tiling); }

int32_t MatmulApiTilingBase::GetBaseM() const { return field_of_last(*state_, Field::baseM); }
int32_t MatmulApiTilingBase::GetBaseN() const { return field_of_last(*state_, Field::baseN); }
int32_t MatmulApiTilingBase::GetBaseK() const { return field_of_last(*state_, Field::baseK); }

bool MatmulApiTilingBase::EnableL1BankConflictOptimise() const {
  if (state_->last_tiling() == nullptr) return false;
  const Problem& problem = state_->last_problem();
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
