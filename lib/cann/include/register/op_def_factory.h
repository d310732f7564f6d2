// Another path to register/op_def.h.
#pragma once

#include "register/op_def.h"
