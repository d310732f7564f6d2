// No usual include root leads here, so the repository must be searched for this header.
#pragma once

#include "graph/types.h"

inline const std::vector<ge::DataType> kSumTypes{ge::DT_FLOAT16, ge::DT_FLOAT};
