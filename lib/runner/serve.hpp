// The child process's side: load the library, run one job, reply. All of a user's code runs here.
#pragma once

#include <string_view>

namespace tilingcalc {

// A program that hosts operators calls serve_job() when this is its first argument.
inline constexpr std::string_view kServeArgument = "--serve-operator";

// Ends the process. Throws InputError when it was not started by a UserOperator.
[[noreturn]] void serve_job();

}  // namespace tilingcalc
