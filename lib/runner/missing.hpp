// Whose header or name it is that an operator needs and we lack.
#pragma once

#include <string>
#include <string_view>

namespace tilingcalc {

// The header that a compiler's messages say it did not find; empty when that is not the fault.
std::string missing_header(std::string_view messages);

// One line about the first header or name in the text whose owner is known; otherwise empty.
std::string owner_of_missing(std::string_view text);

// Gives that line for the errors among a compiler's messages.
std::string explain_compile_failure(std::string_view messages);

}  // namespace tilingcalc
