// The API side needs CANN, so `run --source` must leave this file out.
#include "opdev/op_executor.h"

extern "C" aclnnStatus aclnnRowScale(void* workspace, uint64_t size, aclOpExecutor* executor, aclrtStream stream) {
  return CommonOpExecutorRun(workspace, size, executor, stream);
}
