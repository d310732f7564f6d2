// A repository's own log, whose build script defines the first two arguments.
#pragma once

#include "base/alog_pub.h"

#define OPS_LOG_E(text) \
  AlogRecord(OP, DLOG_TYPE_DEBUG, DLOG_ERROR, "%s%s %s", OPS_UTILS_LOG_SUB_MOD_NAME, OPS_UTILS_LOG_PACKAGE_TYPE, text)
