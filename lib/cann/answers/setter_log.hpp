// What a tiler object was told, as the C++ statements that tell another the same. CANN's answer depends on the class,
// the setters and their order, so these statements are both the question for CANN and the key of its answer.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/matmul/matmul_tiler_data.h"

namespace tilingcalc {

// A value as C++ spells it inside namespace matmul_tiling.
std::string cpp_value(bool value);
std::string cpp_value(int32_t value);
std::string cpp_value(matmul_tiling::TPosition value);
std::string cpp_value(matmul_tiling::CubeFormat value);
std::string cpp_value(matmul_tiling::DataType value);
std::string cpp_value(matmul_tiling::MatrixTraverse value);
std::string cpp_value(matmul_tiling::MatrixMadType value);
std::string cpp_value(matmul_tiling::DequantType value);
std::string cpp_value(matmul_tiling::ScheduleType value);

// Declares `info`, a PlatformInfo with these sizes. C++11 cannot initialise it with braces.
std::vector<std::string> declare_platform_info(std::string_view soc_version, uint64_t l1, uint64_t l0c, uint64_t ub,
                                               uint64_t l0a, uint64_t l0b);

class SetterLog {
 public:
  // These start the log, if the thread's TilingScope has a use for it. Otherwise it stays empty and costs nothing.
  void start(const matmul_tiling::MatmulTilerData& data);
  void start(const matmul_tiling::MatmulTilerData& data, const matmul_tiling::PlatformInfo& info);
  void start(const matmul_tiling::MatmulTilerData& data, const platform_ascendc::PlatformAscendC& platform);
  bool is_kept() const { return shown_.has_value(); }

  // These go around a setter's work. The first is only for a log that is kept.
  void begin_call(const matmul_tiling::MatmulTilerData& data, std::string_view setter,
                  const std::vector<std::string>& arguments);
  void end_call(const matmul_tiling::MatmulTilerData& data) {
    if (is_kept()) shown_ = data;
  }

  // Gives all that led up to this GetTiling. The call joins the log, since it may change what CANN answers next.
  std::vector<std::string> get_tiling(const matmul_tiling::MatmulTilerData& data, std::string_view tiler_class);

 private:
  void add_assignments(const matmul_tiling::MatmulTilerData& data);

  std::vector<std::string> platform_info_, statements_;
  std::string_view constructor_arguments_;
  // The public data as the statements leave it. Any difference from it was assigned directly.
  std::optional<matmul_tiling::MatmulTilerData> shown_;
};

}  // namespace tilingcalc
