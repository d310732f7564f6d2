// The log and check macros of the vendor's operator repositories. Lines follow ASCEND_GLOBAL_LOG_LEVEL.
#pragma once

#include "base/alog_pub.h"
#include "base/err_msg.h"
#include "base/parameter_errors.h"
#include "base/standard_headers.h"
#include "exe_graph/runtime/tiling_context.h"
#include "graph/utils/type_utils.h"
#include "op_common/op_host/util/opbase_export.h"
#include "register/op_impl_registry.h"
#include "securec.h"
#include "toolchain/slog.h"

inline constexpr int32_t OP_MODULE_ID = OP;

namespace Ops::Base {

inline std::string ToString(ge::DataType type) { return ge::TypeUtils::DataTypeToSerialString(type); }
inline std::string ToString(ge::Format format) { return ge::TypeUtils::FormatToSerialString(format); }

inline std::string ToString(const gert::Shape& shape) {
  std::string text = "[";
  for (size_t i = 0; i < shape.GetDimNum(); ++i) text += (i == 0 ? "" : ", ") + std::to_string(shape.GetDim(i));
  return text + "]";
}

// Who a line is from.
inline std::string GetOpInfo(const std::string& name) { return name; }
inline std::string GetOpInfo(const char* name) { return name != nullptr ? name : "nil"; }
inline std::string GetOpInfo(std::nullptr_t) { return "nil"; }
inline std::string GetOpInfo(const gert::ExtendedKernelContext* context) {
  return context != nullptr ? context->GetNodeName() : "nil";
}

inline const char* GetSafeStr(const char* text) { return text != nullptr ? text : "nil"; }
inline const char* GetSafeStr(const std::string& text) { return text.c_str(); }

}  // namespace Ops::Base

// Repositories define some of these macros again, so none expands to another that has a vendor's name. The message
// may be left out.
#define TILINGCALC_OP_LOG(level, who, ...)                                                  \
  do {                                                                                      \
    if (::tilingcalc::slog::is_enabled(level)) {                                            \
      ::tilingcalc::slog::print(level, ::Ops::Base::GetOpInfo(who).c_str(), ##__VA_ARGS__); \
    }                                                                                       \
  } while (0)

#define OP_LOGD(...) TILINGCALC_OP_LOG(DLOG_DEBUG, __VA_ARGS__)
#define OP_LOGI(...) TILINGCALC_OP_LOG(DLOG_INFO, __VA_ARGS__)
#define OP_LOGW(...) TILINGCALC_OP_LOG(DLOG_WARN, __VA_ARGS__)
#define OP_LOGE(...) TILINGCALC_OP_LOG(DLOG_ERROR, __VA_ARGS__)
#define D_OP_LOGD(...) TILINGCALC_OP_LOG(DLOG_DEBUG, __VA_ARGS__)
#define D_OP_LOGI(...) TILINGCALC_OP_LOG(DLOG_INFO, __VA_ARGS__)
#define D_OP_LOGW(...) TILINGCALC_OP_LOG(DLOG_WARN, __VA_ARGS__)
#define D_OP_LOGE(...) TILINGCALC_OP_LOG(DLOG_ERROR, __VA_ARGS__)
#define OP_LOGE_WITHOUT_REPORT(...) TILINGCALC_OP_LOG(DLOG_ERROR, __VA_ARGS__)
#define OpLogSub(module, level, ...) TILINGCALC_OP_LOG(level, __VA_ARGS__)
#define OpLogErrSub(module, level, ...) TILINGCALC_OP_LOG(level, __VA_ARGS__)

#ifndef likely
#define likely(condition) __builtin_expect(static_cast<bool>(condition), 1)
#endif
#ifndef unlikely
#define unlikely(condition) __builtin_expect(static_cast<bool>(condition), 0)
#endif

// Fires when the condition is true.
#define OP_CHECK_IF(condition, log_statement, return_statement) \
  do {                                                          \
    if (condition) {                                            \
      log_statement;                                            \
      return_statement;                                         \
    }                                                           \
  } while (0)

#define TILINGCALC_RETURN_IF(condition, result, ...) \
  do {                                               \
    if (condition) {                                 \
      TILINGCALC_OP_LOG(DLOG_ERROR, __VA_ARGS__);    \
      return result;                                 \
    }                                                \
  } while (0)

// The vendor's repositories define this one themselves. Their tests are built with warnings on, so there it is left
// out.
#ifndef TILINGCALC_REPOSITORY_TESTS
#define OP_LOGE_IF(condition, result, ...) TILINGCALC_RETURN_IF(condition, result, __VA_ARGS__)
#endif
#define OP_CHECK_NULL_WITH_CONTEXT(context, pointer) \
  TILINGCALC_RETURN_IF((pointer) == nullptr, ::ge::GRAPH_FAILED, context, "%s is nullptr", #pointer)
