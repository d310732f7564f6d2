// The record as JSON. docs/output.md describes each key.
#pragma once

#include "tilingcalc/core/columns.hpp"
#include "tilingcalc/core/finding_forms.hpp"
#include "tilingcalc/report/row_format.hpp"

namespace tilingcalc {

Value to_value(const Record& record);
Value to_value(const Request& request);

struct JsonLayout {
  bool is_list = false, is_indented = false;
};

// With `chosen` columns each object is flat, and holds those alone.
RowFormat json_rows(JsonLayout layout, std::vector<Column> chosen = {});

}  // namespace tilingcalc
