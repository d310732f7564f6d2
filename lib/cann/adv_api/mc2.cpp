#include "adv_api/mc2.h"

#include <algorithm>
#include <cstring>
#include <string>
#include <tuple>

#include "tilingcalc/cann/adv_api/call.hpp"

// The fields behind the `reserved` bytes of the two structs. These classes are laid over the caller's bytes.
namespace tilingcalc::adv_api::fields {

constexpr size_t kTextBytes = 128, kMostCcTilings = 8;

BEGIN_TILING_DATA_DEF(Mc2InitTiling)
TILING_DATA_FIELD_DEF(uint32_t, version);
TILING_DATA_FIELD_DEF(uint32_t, mc2HcommCnt);
TILING_DATA_FIELD_DEF_ARR(uint32_t, kMostCcTilings, offset);
TILING_DATA_FIELD_DEF(uint8_t, debugMode);
TILING_DATA_FIELD_DEF(uint8_t, preparePosition);
TILING_DATA_FIELD_DEF(uint16_t, queueNum);
TILING_DATA_FIELD_DEF(uint16_t, commBlockNum);
TILING_DATA_FIELD_DEF(uint8_t, devType);
END_TILING_DATA_DEF;

BEGIN_TILING_DATA_DEF(Mc2CcTiling)
TILING_DATA_FIELD_DEF(uint8_t, skipLocalRankCopy);
TILING_DATA_FIELD_DEF(uint8_t, skipBufferWindowCopy);
TILING_DATA_FIELD_DEF(uint8_t, stepSize);
TILING_DATA_FIELD_DEF(uint8_t, version);
TILING_DATA_FIELD_DEF_ARR(uint8_t, 9, reserved);
TILING_DATA_FIELD_DEF(uint8_t, commEngine);
TILING_DATA_FIELD_DEF(uint8_t, srcDataType);
TILING_DATA_FIELD_DEF(uint8_t, dstDataType);
TILING_DATA_FIELD_DEF_ARR(char, kTextBytes, groupName);
TILING_DATA_FIELD_DEF_ARR(char, kTextBytes, algConfig);
TILING_DATA_FIELD_DEF(uint32_t, opType);
TILING_DATA_FIELD_DEF(uint32_t, reduceType);
END_TILING_DATA_DEF;

}  // namespace tilingcalc::adv_api::fields

namespace AscendC {
namespace {

constexpr uint32_t kDone = 0, kNotDone = 1, kLastReduceType = 3;

// A text with no room for its terminator comes out empty, as from the vendor's strcpy_s.
bool copy_text(const Call& call, char* field, const std::vector<char>& text) {
  field[0] = '\0';
  if (!call.needs(text.size() < fields::kTextBytes, "a groupName and an algConfig of fewer than 128 bytes"))
    return false;
  *std::copy(text.begin(), text.end(), field) = '\0';
  return true;
}

// The TilingScope sees a struct when it is pointed at its bytes, so this shows it the finished struct.
void show_finished(optiling::TilingDef& view, void* bytes) { view.SetDataPtr(bytes); }

// Tells the kernel where a Cc struct lies, counted from the init struct. Neither need be aligned.
uint32_t enter_in_init(const Call& call, ::Mc2InitTiling& init, const ::Mc2CcTiling& cc) {
  uint32_t count = 0;
  std::memcpy(&count, init.reserved + sizeof(uint32_t), sizeof count);
  if (!call.needs(count < fields::kMostCcTilings, "an init struct with fewer than 8 Cc structs")) return kNotDone;
  const auto offset = static_cast<uint32_t>(reinterpret_cast<uintptr_t>(&cc) - reinterpret_cast<uintptr_t>(&init));
  std::memcpy(init.reserved + sizeof(uint32_t) * (2 + count), &offset, sizeof offset);
  fields::Mc2InitTiling view(&init);
  view.set_mc2HcommCnt(count + 1);
  show_finished(view, &init);
  return kDone;
}

}  // namespace

bool Mc2CcTilingConfig::needs(const char* setter, bool condition, const char* what) {
  return Call(setter).needs(condition, what);
}

uint32_t Mc2CcTilingConfig::SetStepSize(uint8_t stepSize) {
  return set(step_size_, stepSize, __func__, Call(__func__).arch() == Arch::v2201, "a chip of the 910B's architecture");
}

uint32_t Mc2CcTilingConfig::SetReduceType(uint32_t reduceType, uint8_t dstDataType, uint8_t srcDataType) {
  const bool is_known = reduceType <= kLastReduceType && dstDataType != 255 && srcDataType != 255;
  if (!needs(__func__, is_known, "a reduceType of at most 3, and data types other than 255")) return kNotDone;
  std::tie(reduce_type_, dst_data_type_, src_data_type_) = std::tie(reduceType, dstDataType, srcDataType);
  return kDone;
}

uint32_t Mc2CcTilingConfig::GetTiling(::Mc2InitTiling& tiling) {
  const Call call("Mc2CcTilingConfig::GetTiling");
  // These are AllReduce, Reduce and ReduceScatter.
  const bool reduces = op_type_ == 2 || op_type_ == 3 || op_type_ == 7;
  if (!call.needs(!reduces || reduce_type_ <= kLastReduceType, "a reduceType of at most 3")) return kNotDone;
  fields::Mc2InitTiling view(&tiling);
  view.set_version(100);
  view.set_mc2HcommCnt(0);
  std::memset(tiling.reserved + 2 * sizeof(uint32_t), 0, fields::kMostCcTilings * sizeof(uint32_t));
  view.set_debugMode(debug_mode_);
  view.set_preparePosition(0);
  view.set_queueNum(queue_num_);
  view.set_commBlockNum(comm_block_num_);
  // The vendor decides this by the chip's name, so an Ascend910_93 differs from an Ascend910B.
  view.set_devType(call.version("SoC_version").find("Ascend910B") != std::string::npos ? 1 : 255);
  show_finished(view, &tiling);
  init_ = &tiling;
  return kDone;
}

uint32_t Mc2CcTilingConfig::GetTiling(::Mc2CcTiling& tiling) {
  const Call call("Mc2CcTilingConfig::GetTiling");
  // The constructor checks nothing, so its settings are held to the setters' conditions now.
  if (!call.needs(init_ != nullptr, "to fill an Mc2InitTiling first") || SetOpType(op_type_) != kDone ||
      SetReduceType(reduce_type_, dst_data_type_, src_data_type_) != kDone ||
      !call.needs(std::max(group_name_.size(), alg_config_.size()) <= fields::kTextBytes,
                  "texts of at most 128 bytes")) {
    return kNotDone;
  }
  fields::Mc2CcTiling view(&tiling);
  view.set_skipLocalRankCopy(skip_local_rank_copy_);
  view.set_skipBufferWindowCopy(skip_buffer_window_copy_);
  view.set_stepSize(step_size_);
  view.set_version(1);
  std::fill_n(view.get_reserved(), 9, 0);
  if (!copy_text(call, view.get_groupName(), group_name_) || !copy_text(call, view.get_algConfig(), alg_config_))
    return kNotDone;
  view.set_commEngine(comm_engine_);
  view.set_srcDataType(src_data_type_);
  view.set_dstDataType(dst_data_type_);
  view.set_opType(op_type_);
  view.set_reduceType(reduce_type_);
  show_finished(view, &tiling);
  return enter_in_init(call, *init_, tiling);
}

}  // namespace AscendC
