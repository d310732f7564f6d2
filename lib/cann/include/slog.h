// Another path to toolchain/slog.h.
#pragma once

#include "toolchain/slog.h"
