// Another path to register/op_impl_registry.h.
#pragma once

#include "register/op_impl_registry.h"
