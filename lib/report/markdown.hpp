// Users' text in Markdown.
#pragma once

#include <string>
#include <string_view>

namespace tilingcalc {

// Escaped, so that it stays text, also in a table's cell.
std::string markdown_text(std::string_view text);

}  // namespace tilingcalc
