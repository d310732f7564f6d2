// Another path to op_common/log/log.h.
#pragma once

#include "op_common/log/log.h"
