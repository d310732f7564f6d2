#include "tilingcalc/cann/matmul/public_data.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/core/arithmetic.hpp"

namespace tilingcalc {
namespace {

using matmul_tiling::MatmulTilerData;
using matmul_tiling::MatrixMadType;
using matmul_tiling::MatTilingType;

constexpr std::string_view kPublicData = "the tiler's public data", kConfigSetter = "SetMatmulConfigParams";

template <typename Visit>
void for_each_size(MatmulTilerData& data, const Visit& visit) {
  const auto along = [&](Axis axis, int32_t& size, int32_t& single, int32_t& most, int32_t& least, int32_t& align,
                         int32_t& base, int32_t& most_base, int32_t& least_base) {
    const AxisKeys& keys = kAxisKeys[axis];
    visit(keys.size, size);
    visit(keys.single, single);
    visit(keys.max_single, most);
    visit(keys.min_single, least);
    visit(keys.align, align);
    visit(keys.base, base);
    visit(keys.max_base, most_base);
    visit(keys.min_base, least_base);
  };
  matmul_tiling::MnmAdjust& range = data.adjust_;
  along(Axis::m, data.singleM, data.singleCoreM, data.maxSingleM, data.minSingleM, data.alignSingleM, data.baseM,
        range.maxBaseM, range.minBaseM);
  along(Axis::n, data.singleN, data.singleCoreN, data.maxSingleN, data.minSingleN, data.alignSingleN, data.baseN,
        range.maxBaseN, range.minBaseN);
  along(Axis::k, data.singleK, data.singleCoreK, data.maxSingleK, data.minSingleK, data.alignSingleK, data.baseK,
        range.maxBaseK, range.minBaseK);
  visit(Key::org_m, data.orgM);
  visit(Key::org_n, data.orgN);
  visit(Key::org_ka, data.orgKa);
  visit(Key::org_kb, data.orgKb);
  visit(Key::batch_num, data.batchNum);
}

void read_sizes(MatmulTilerData& data, TilerState& state) {
  Request& request = state.request;
  for_each_size(data, [&](Key key, int32_t size) { size > 0 ? request.set(key, size) : request.unset(key); });
  for (const AxisKeys& keys : kAxisKeys) {
    if (request.get(keys.align) == 1) request.unset(keys.align);
  }
  for (const auto& [key, size] : limited_buffers(data.bufferPool_)) {
    if (*size != state.available(key)) request.set(key, std::max(0, *size));
  }
  const auto layout = [&](Key key, const Layout& sizes) {
    std::ranges::min(sizes) > 0 ? request.set_layout(key, sizes) : request.unset(key);
  };
  layout(Key::layout_a,
         {data.aLayoutInfoB, data.aLayoutInfoS, data.aLayoutInfoN, data.aLayoutInfoG, data.aLayoutInfoD});
  layout(Key::layout_b,
         {data.bLayoutInfoB, data.bLayoutInfoS, data.bLayoutInfoN, data.bLayoutInfoG, data.bLayoutInfoD});
  layout(Key::layout_c,
         {data.cLayoutInfoB, data.cLayoutInfoS1, data.cLayoutInfoN, data.cLayoutInfoG, data.cLayoutInfoS2});
  state.dim = std::max(1, data.blockDim);
}

void read_operands(const MatmulTilerData& data, TilerState& state) {
  const auto read = [&](Key key, auto value) {
    if (is_value_for(state, kPublicData, key, value)) state.request.set(key, *from_api(value));
  };
  for (const Side side : kSides) {
    const SideKeys& keys = kSideKeys[side];
    const MatTilingType& input = side == Side::a ? data.aType_ : data.bType_;
    read(keys.position, input.pos);
    read(keys.format, input.type);
    read(keys.dtype, input.dataType);
    state.request.set(keys.transposed, input.isTrans);
    state.request.unset(keys.scale_position).unset(keys.scale_format).unset(keys.scale_transposed);
    if (!input.hasSetScaleType || data.madType_ != MatrixMadType::MXMODE) continue;
    read(keys.scale_position, input.scalePos);
    read(keys.scale_format, input.scaleType);
    state.request.set(keys.scale_transposed, input.isScaleTrans);
  }
  read(Key::pos_c, data.cType_.pos);
  read(Key::format_c, data.cType_.type);
  read(Key::dtype_c, data.cType_.dataType);
  read(Key::pos_bias, data.biasType_.pos);
  read(Key::dtype_bias, data.biasType_.dataType);
  state.request.set(Key::bias, data.isBias);
}

void read_modes(const MatmulTilerData& data, TilerState& state) {
  Request& request = state.request;
  request.set(Key::hf32, data.madType_ == MatrixMadType::HF32).set(Key::mx, data.madType_ == MatrixMadType::MXMODE);
  request.set(Key::sparse, data.isSparse_).set(Key::split_k, data.enableSplitK_);
  if (is_choice_for(state, kPublicData, Key::traverse, data.traverse_)) request.set(Key::traverse, data.traverse_);
  if (is_choice_for(state, kPublicData, Key::schedule, data.scheduleType))
    request.set(Key::schedule, data.scheduleType);
  // The first values of these two also stand for no setting, so they count only once their setter has been called.
  const bool is_scalar = data.deqType == matmul_tiling::DequantType::SCALAR, is_mdl = data.mmConfigType == 1;
  if (!is_scalar || request.has(Key::dequant)) request.set(Key::dequant, is_scalar ? Dequant::scalar : Dequant::tensor);
  if (!is_mdl || request.has(Key::kernel_template))
    request.set(Key::kernel_template, is_mdl ? Template::mdl : Template::norm);
}

void refuse_unsupported_config(const MatmulTilerData& data, TilerState& state) {
  const auto refuse = [&](const std::string& reason) { state.refuse(kConfigSetter, reason, Weight::essential); };
  state.accept(kConfigSetter);
  if (data.mmConfigType != 0 && data.mmConfigType != 1) {
    refuse(fmt::format("the template is 0 (Norm) or 1 (MDL), not {}", data.mmConfigType));
  } else if (data.enableL1CacheUB) {
    refuse("tilingcalc does not size the UB cache of enableL1CacheUB");
  } else if (data.enVecND2NZ && state.chip() != nullptr && !state.chip()->matmul.converts_nd_in_ub) {
    refuse(fmt::format("enVecND2NZ is for chips that convert ND in UB, which {} does not", state.chip()->name));
  }
}

void note_unused_scales(const MatmulTilerData& data, TilerState& state) {
  constexpr std::string_view kNote = "the scales' types are not used: MX also needs SetMadType(MatrixMadType::MXMODE)";
  std::erase(state.notes, kNote);
  if ((data.aType_.hasSetScaleType || data.bType_.hasSetScaleType) && data.madType_ != MatrixMadType::MXMODE) {
    state.notes.emplace_back(kNote);
  }
}

}  // namespace

bool refuse_value(TilerState& state, std::string_view setter, Key key, int32_t value) {
  state.refuse(setter, fmt::format("{} is no value for {}", value, name_of(key)), Weight::essential);
  return false;
}

int32_t set_public_sizes(MatmulTilerData& data, TilerState& state, std::string_view setter,
                         std::initializer_list<std::pair<Key, int32_t>> sizes, Weight weight) {
  for (const auto& [key, size] : sizes) {
    if (size <= 0 && size != kNotSet)
      return state.refuse(setter, fmt::format("{} is {} but must be positive", name_of(key), size), weight);
  }
  for (const std::pair<Key, int32_t>& size : sizes) {
    for_each_size(data, [&](Key key, int32_t& member) {
      if (key == size.first) member = size.second;
    });
  }
  return state.accept(setter);
}

std::array<std::pair<Key, int32_t*>, 4> limited_buffers(matmul_tiling::BufferPool& pool) {
  return {{{Key::l1_size, &pool.l1Size},
           {Key::l0c_size, &pool.l0CSize},
           {Key::ub_size, &pool.ubSize},
           {Key::bt_size, &pool.btSize}}};
}

void show_buffers(const TilerState& state, MatmulTilerData& data) {
  if (state.chip() == nullptr) return;
  for (const auto& [key, size] : limited_buffers(data.bufferPool_)) *size = narrow(state.available(key));
  data.bufferPool_.l0ASize = narrow(state.chip()->l0a_size);
  data.bufferPool_.l0BSize = narrow(state.chip()->l0b_size);
  data.oriBufferPool_ = data.bufferPool_;
}

void read_public_data(MatmulTilerData& data, TilerState& state) {
  state.accept(kPublicData);
  read_sizes(data, state);
  read_operands(data, state);
  read_modes(data, state);
  refuse_unsupported_config(data, state);
  note_unused_scales(data, state);
}

}  // namespace tilingcalc
