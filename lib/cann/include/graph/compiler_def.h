// Attributes under the vendor's names.
#pragma once

#define VAR_UNUSED __attribute__((unused))
