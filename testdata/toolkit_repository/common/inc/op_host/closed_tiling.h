// Declares functions that a closed library of CANN's defines.
#pragma once

#include "register/op_impl_registry.h"

namespace tuningtiling {
class TuningTilingDef;
struct TuningTilingClassFactory {
  static void RegisterTilingData(const ge::AscendString& type, std::shared_ptr<TuningTilingDef> (*make)());
};
}  // namespace tuningtiling

namespace RuntimeKb {
uint32_t QueryBank(const void* key, size_t size, const std::string& type, const std::string& soc, uint32_t cores,
                   std::shared_ptr<tuningtiling::TuningTilingDef>& found);
}

namespace optiling {
struct CacheTilingData {
  uint32_t cores = 1;
};
bool TilingPrepareForOpCache(gert::TilingParseContext* context);
bool GenTiling(const std::string& type, CacheTilingData& tiling, gert::TilingContext* context);
}  // namespace optiling
