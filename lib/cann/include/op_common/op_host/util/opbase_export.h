// Marks what a library of operators exports.
#pragma once

#define OPBASE_API __attribute__((visibility("default")))
