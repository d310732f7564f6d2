// Faults that C++ lets pass in silence, such as a signed overflow. The compiler adds a check for each, as it does for
// its sanitizer, and this program supplies the functions that those checks call. So no run-time library is needed.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tilingcalc/core/faults.hpp"

namespace tilingcalc {

std::vector<std::string> checking_flags(bool is_clang);
std::vector<std::string> checking_link_flags();

// In the child: sets what ends the call when the operator's code has a fault. It must not return. The message says
// what the code did and where, as in "divided by zero at FILE:LINE".
void on_operator_fault(std::function<void(Fault fault, const std::string& message)> end_call);

// Ends the call. Without a place in the operator's own code, it takes the innermost one on the stack.
[[noreturn]] void stop_operator(Fault fault, const std::string& deed, const char* file = nullptr, int line = 0);

}  // namespace tilingcalc
