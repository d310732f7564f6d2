// Finding the line of an operator's source at which it crashed.
#pragma once

#include <string>
#include <string_view>

namespace tilingcalc {

// In the child: a crash first writes the library's part of the stack to kCrashDescriptor. The text must outlive it.
void record_crashes_in(const std::string& library);

// In the child: "file:line" of the innermost call on the stack that is in the operator's own code, or nothing.
std::string calling_site();

// Whether a file is neither one of our headers nor one of the system's.
bool is_own_code(std::string_view file);

// In the command: "file:line" from that record, of the innermost call in the operator's own code. It is empty for a
// library without line tables.
std::string crash_site(const std::string& library, const std::string& record);

}  // namespace tilingcalc
