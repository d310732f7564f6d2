// A data file of requests, tilings and measurements, read whole.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tilingcalc/core/request.hpp"
#include "tilingcalc/core/tiling.hpp"

namespace tilingcalc::tools {

struct DataRow {
  int64_t line = 0;
  std::map<std::string, std::string> cells;

  // Empty for a blank cell or a column that the file lacks.
  std::string operator[](const std::string& column) const;
  // From the columns named as request keys. B's type is A's unless the file gives it.
  Request request() const;
  // From the columns named as tiling fields; `known` gets those that are not blank.
  Tiling tiling(FieldSet& known) const;
};

// Throws InputError.
std::vector<DataRow> read_data(const std::string& path);

}  // namespace tilingcalc::tools
