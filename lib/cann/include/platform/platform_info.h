// Operators include this for fe::PlatFormInfos.
#pragma once

#include "platform/platform_infos_def.h"
