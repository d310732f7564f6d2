// The names that one line of a log, of C++ or of a table gives values to: `MatmulTiling: baseM = 128`,
// `tiling.baseM = 128`, `t.set_baseM(128);`, `.baseM = 128,`, `baseM: 128`, `Base block  baseM 128  baseN 256`.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace tilingcalc {

struct Assignment {
  // The views are into the line. `owner` is the last name before a dot or an arrow.
  std::string_view owner, name, value;
  // CANN's `MatmulTiling:` line.
  bool is_info = false;
  // It says that it is of a tiling. Other names may mean anything, since M and N are common.
  bool is_marked = false;
  // C++, where a later value replaces an earlier one.
  bool is_statement = false;
};

// Only tiling fields and request keys, and none in a comment.
std::vector<Assignment> assignments_in(std::string_view line);

// A line that ends in fields and numbers, with only spaces between them.
std::vector<Assignment> table_cells_in(std::string_view line);

// A C++ literal too: 128u, 0x80, true. Throws InputError, also for an expression.
int32_t parse_field_value(std::string_view text);

}  // namespace tilingcalc
