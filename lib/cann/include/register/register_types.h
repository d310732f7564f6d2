// Marks of what the vendor's own libraries export. They mean nothing in an operator.
#pragma once

#define FMK_FUNC_HOST_VISIBILITY
#define FMK_FUNC_DEV_VISIBILITY
