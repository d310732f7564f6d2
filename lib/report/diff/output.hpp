// A diff as a table, JSON or Markdown, handed over piece by piece.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "tilingcalc/report/diff/diff.hpp"
#include "tilingcalc/report/text_table.hpp"

namespace tilingcalc {

std::vector<std::string> diff_formats();

void write_diff(const Diff& diff, std::string_view format, Style style,
                const std::function<void(std::string_view)>& write);

}  // namespace tilingcalc
