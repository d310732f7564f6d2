// Sees where macro-defined tiling structs put their bytes, which is how raw tiling data gets its field names back.
#pragma once

#include <functional>

#include "register/tilingdata_base.h"

namespace tilingcalc {

// While this object lives, `see` is called for each struct that this thread saves to, or points at, an address.
class DataWatch {
 public:
  using See = std::function<void(const optiling::TilingDef&, const void* address)>;

  explicit DataWatch(See see);
  ~DataWatch();
  DataWatch(const DataWatch&) = delete;
  DataWatch& operator=(const DataWatch&) = delete;

 private:
  See see_;
  const See* outer_;
};

}  // namespace tilingcalc
