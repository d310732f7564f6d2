#include "tilingcalc/cann/matmul/public_data.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/cann/matmul/conversions.hpp"
#include "tilingcalc/core/arithmetic.hpp"
#include "tilingcalc/core/error.hpp"

namespace tilingcalc {
namespace {

using matmul_tiling::MatmulTilerData;
using matmul_tiling::MatrixMadType;
using matmul_tiling::MatTilingType;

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

int32_t room_at_first(const Request& request, const Profile& chip, Key key) {
  return narrow(request.get(key, usual_capacity(chip, key)));
}

void read_sizes(MatmulTilerData& data, const Profile* chip, Request& request) {
  for_each_size(data, [&](Key key, int32_t size) {
    if (size > 0) request.set(key, size);
  });
  for (const AxisKeys& keys : kAxisKeys) {
    if (request.get(keys.align) == 1) request.unset(keys.align);
  }
  for (const auto& [key, size] : limited_buffers(data.bufferPool_)) {
    if (chip != nullptr && *size != room_at_first(request, *chip, key)) request.set(key, std::max(0, *size));
  }
  for (const Key key : {Key::layout_a, Key::layout_b, Key::layout_c}) {
    const auto [b, s, n, g, d] = layout_members(data, key);
    if (std::min({*b, *s, *n, *g, *d}) > 0) request.set_layout(key, {*b, *s, *n, *g, *d});
  }
}

template <typename Theirs>
void read_choice(Request& request, Key key, Theirs value) {
  const auto ours = from_api(value);
  if (!ours) throw InputError("the tiler's public data was refused", no_value_for(key, static_cast<int32_t>(value)));
  request.set(key, *ours);
}

void read_operands(const MatmulTilerData& data, Request& request) {
  for (const Side side : kSides) {
    const SideKeys& keys = kSideKeys[side];
    const MatTilingType& input = side == Side::a ? data.aType_ : data.bType_;
    read_choice(request, keys.position, input.pos);
    read_choice(request, keys.format, input.type);
    read_choice(request, keys.dtype, input.dataType);
    request.set(keys.transposed, input.isTrans);
    if (!input.hasSetScaleType || data.madType_ != MatrixMadType::MXMODE) continue;
    read_choice(request, keys.scale_position, input.scalePos);
    read_choice(request, keys.scale_format, input.scaleType);
    request.set(keys.scale_transposed, input.isScaleTrans);
  }
  read_choice(request, Key::pos_c, data.cType_.pos);
  read_choice(request, Key::format_c, data.cType_.type);
  read_choice(request, Key::dtype_c, data.cType_.dataType);
  read_choice(request, Key::pos_bias, data.biasType_.pos);
  read_choice(request, Key::dtype_bias, data.biasType_.dataType);
  request.set(Key::bias, data.isBias);
}

void read_modes(const MatmulTilerData& data, Request& request) {
  request.set(Key::hf32, data.madType_ == MatrixMadType::HF32).set(Key::mx, data.madType_ == MatrixMadType::MXMODE);
  request.set(Key::sparse, data.isSparse_).set(Key::split_k, data.enableSplitK_);
  read_choice(request, Key::traverse, data.traverse_);
  read_choice(request, Key::schedule, data.scheduleType);
  // The first values of these two also stand for no setting, so they count only once their setter has been called.
  if (data.deqType != matmul_tiling::DequantType::SCALAR || request.has(Key::dequant))
    read_choice(request, Key::dequant, data.deqType);
  if (data.mmConfigType != 1 || request.has(Key::kernel_template))
    request.set(Key::kernel_template, data.mmConfigType == 1 ? Template::mdl : Template::norm);
}

void expect_supported_config(const MatmulTilerData& data, const Profile* chip) {
  constexpr std::string_view kPlace = "SetMatmulConfigParams was refused";
  if (data.mmConfigType != 0 && data.mmConfigType != 1)
    throw InputError(kPlace, fmt::format("the template is 0 (Norm) or 1 (MDL), not {}", data.mmConfigType));
  if (data.enableL1CacheUB) throw InputError(kPlace, "tilingcalc does not size the UB cache of enableL1CacheUB");
  if (data.enVecND2NZ && chip != nullptr && !chip->matmul.converts_nd_in_ub)
    throw InputError(kPlace, "enVecND2NZ is for chips that convert ND in UB, which " + chip->name + " does not");
}

}  // namespace

std::string no_value_for(Key key, int32_t value) { return fmt::format("{} is no value for {}", value, name_of(key)); }

void set_public_size(MatmulTilerData& data, Key key, int32_t size) {
  for_each_size(data, [&](Key member_key, int32_t& member) {
    if (member_key == key) member = size;
  });
}

std::array<int32_t*, 5> layout_members(MatmulTilerData& data, Key key) {
  if (key == Key::layout_a)
    return {&data.aLayoutInfoB, &data.aLayoutInfoS, &data.aLayoutInfoN, &data.aLayoutInfoG, &data.aLayoutInfoD};
  if (key == Key::layout_b)
    return {&data.bLayoutInfoB, &data.bLayoutInfoS, &data.bLayoutInfoN, &data.bLayoutInfoG, &data.bLayoutInfoD};
  return {&data.cLayoutInfoB, &data.cLayoutInfoS1, &data.cLayoutInfoN, &data.cLayoutInfoG, &data.cLayoutInfoS2};
}

std::array<std::pair<Key, int32_t*>, 4> limited_buffers(matmul_tiling::BufferPool& pool) {
  return {{{Key::l1_size, &pool.l1Size},
           {Key::l0c_size, &pool.l0CSize},
           {Key::ub_size, &pool.ubSize},
           {Key::bt_size, &pool.btSize}}};
}

void show_buffers(const Request& request, const Profile& chip, MatmulTilerData& data) {
  for (const auto& [key, size] : limited_buffers(data.bufferPool_)) *size = room_at_first(request, chip, key);
  data.bufferPool_.l0ASize = narrow(chip.l0a_size);
  data.bufferPool_.l0BSize = narrow(chip.l0b_size);
  data.oriBufferPool_ = data.bufferPool_;
}

void read_public_data(MatmulTilerData& data, const Profile* chip, TilingCall& call) {
  read_sizes(data, chip, call.request);
  read_operands(data, call.request);
  read_modes(data, call.request);
  if ((data.aType_.hasSetScaleType || data.bType_.hasSetScaleType) && data.madType_ != MatrixMadType::MXMODE)
    call.notes.emplace_back("the scales' types are not used: MX also needs SetMadType(MatrixMadType::MXMODE)");
  expect_supported_config(data, chip);
}

}  // namespace tilingcalc
