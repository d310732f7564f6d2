// The settings of the collective communication that an operator fuses with its own work.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "adv_api/functions.h"

namespace AscendC {

// Every method returns 0, or 1 when it refuses. No std::string is kept or crosses into the library, so code that is
// built with either ABI of libstdc++ can use the class.
class Mc2CcTilingConfig {
 public:
  explicit Mc2CcTilingConfig(const std::string& groupName, uint32_t opType, const std::string& algConfig,
                             uint32_t reduceType = 0, uint8_t dstDataType = 0, uint8_t srcDataType = 0,
                             uint8_t commEngine = 0)
      : group_name_(groupName.begin(), groupName.end()),
        alg_config_(algConfig.begin(), algConfig.end()),
        op_type_(opType),
        reduce_type_(reduceType),
        dst_data_type_(dstDataType),
        src_data_type_(srcDataType),
        comm_engine_(commEngine) {}
  virtual ~Mc2CcTilingConfig() = default;

  uint32_t SetOpType(uint32_t type) { return set(op_type_, type, __func__, type >= 1 && type <= 20, "1 to 20"); }
  uint32_t SetGroupName(const std::string& name) { return set_text(group_name_, name, __func__); }
  uint32_t SetAlgConfig(const std::string& config) { return set_text(alg_config_, config, __func__); }
  uint32_t SetReduceType(uint32_t reduceType, uint8_t dstDataType = 0, uint8_t srcDataType = 0);
  uint32_t SetStepSize(uint8_t stepSize);
  uint32_t SetSkipLocalRankCopy(uint8_t skip) { return set(skip_local_rank_copy_, skip, __func__, skip < 2, "0 or 1"); }
  uint32_t SetSkipBufferWindowCopy(uint8_t skip) {
    return set(skip_buffer_window_copy_, skip, __func__, skip <= 2, "0, 1 or 2");
  }
  uint32_t SetDebugMode(uint8_t mode) {
    return set(debug_mode_, mode, __func__, (mode >= 1 && mode <= 4) || mode >= 250, "1 to 4, or at least 250");
  }
  uint32_t SetQueueNum(uint16_t num) { return set(queue_num_, num); }
  uint32_t SetCommBlockNum(uint16_t num) { return set(comm_block_num_, num); }
  uint32_t SetCommEngine(uint8_t commEngine) { return set(comm_engine_, commEngine); }

  uint32_t GetTiling(::Mc2InitTiling& tiling);
  // Also enters this struct's place in the init struct that was filled last, which must still exist.
  uint32_t GetTiling(::Mc2CcTiling& tiling);

 private:
  static bool needs(const char* setter, bool condition, const char* what);
  template <typename T>
  static uint32_t set(T& setting, const T& value, const char* setter = "", bool accepts = true, const char* what = "") {
    if (!needs(setter, accepts, what)) return 1;
    setting = value;
    return 0;
  }
  static uint32_t set_text(std::vector<char>& setting, std::string_view text, const char* setter) {
    return set(setting, {text.begin(), text.end()}, setter, text.size() <= 128, "at most 128 bytes");
  }

  std::vector<char> group_name_, alg_config_;
  uint32_t op_type_, reduce_type_;
  uint8_t dst_data_type_, src_data_type_, comm_engine_;
  uint8_t step_size_ = 0, skip_local_rank_copy_ = 0, skip_buffer_window_copy_ = 0, debug_mode_ = 0;
  uint16_t queue_num_ = 0, comm_block_num_ = 0;
  ::Mc2InitTiling* init_ = nullptr;
};

}  // namespace AscendC
