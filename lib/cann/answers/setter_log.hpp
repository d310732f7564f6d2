// What a tiler object was told, as the C++ statements that tell another the same. CANN's answer depends on the class,
// the setters and their order, so these statements are both the question for CANN and the key of its answer.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/matmul/matmul_tiling_base.h"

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
std::vector<std::string> declare_platform_info(std::string_view soc_version, const matmul_tiling::PlatformInfo& sizes);

class SetterLog {
 public:
  // These start the log, if the thread's TilingScope has a use for it. Otherwise it stays empty and costs nothing.
  void start(const matmul_tiling::MatmulTilerData& data);
  void start(const matmul_tiling::MatmulTilerData& data, const matmul_tiling::PlatformInfo& info);
  void start(const matmul_tiling::MatmulTilerData& data, const platform_ascendc::PlatformAscendC& platform);
  bool is_kept() const { return shown_.has_value(); }

  // Lives for the length of a setter. A setter that another one calls is left out.
  class Entry {
   public:
    template <typename... Arguments>
    Entry(SetterLog& log, const matmul_tiling::MatmulTilerData& data, const char* setter, Arguments... arguments)
        : log_(log), data_(data) {
      if (log.is_kept() && log.depth_++ == 0) log.add_call(data, setter, {cpp_value(arguments)...});
    }
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;
    ~Entry() {
      if (log_.is_kept() && --log_.depth_ == 0) log_.shown_ = data_;
    }

   private:
    SetterLog& log_;
    const matmul_tiling::MatmulTilerData& data_;
  };

  // Gives all that led up to this GetTiling. The call joins the log, since it may change what CANN answers next.
  std::vector<std::string> get_tiling(const matmul_tiling::MatmulApiTilingBase& tiler);

 private:
  void add_call(const matmul_tiling::MatmulTilerData& data, const char* setter,
                const std::vector<std::string>& arguments);
  void add_assignments(const matmul_tiling::MatmulTilerData& data);

  std::vector<std::string> platform_info_, statements_;
  std::string_view constructor_arguments_;
  // The public data as the statements leave it. Any difference from it was assigned directly.
  std::optional<matmul_tiling::MatmulTilerData> shown_;
  int depth_ = 0;
};

}  // namespace tilingcalc
