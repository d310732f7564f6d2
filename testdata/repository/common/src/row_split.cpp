#include "op_host/row_split.h"

#include "op_host/util/math_util.h"

namespace demo {

RowSplit SplitRows(int64_t rows, uint32_t cores) {
  const int64_t rowsPerCore = Ops::Base::CeilDiv<int64_t>(rows, cores);
  return {static_cast<uint32_t>(Ops::Base::CeilDiv(rows, rowsPerCore)), rowsPerCore};
}

}  // namespace demo
