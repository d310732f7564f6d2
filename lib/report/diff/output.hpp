// A diff as a table, JSON or Markdown, handed over piece by piece.
#pragma once

#include <functional>
#include <string_view>

#include "tilingcalc/report/diff/diff.hpp"
#include "tilingcalc/report/text_table.hpp"

namespace tilingcalc {

void write_diff(const Diff& diff, std::string_view format, Style style,
                const std::function<void(std::string_view)>& write);

}  // namespace tilingcalc
