// The codes under which operators report errors.
#pragma once

namespace Ops::Base {

enum ViewErrorCode {
  INVALID_INFER_SHAPE = 14001,
  OTHER_ERROR = 35003,
  CUBE_INNER_ERROR = 69999,
  VECTOR_INNER_ERROR = 89999,
};

}  // namespace Ops::Base
