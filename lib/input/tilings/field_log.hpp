// Tilings logged a field at a time, as `MatmulTiling: baseM = 128` or `tiling.baseM = 128`, among any other text.
// A field that comes again starts the next tiling. Processes that share a log are told apart by their id.
#pragma once

#include <map>
#include <string>

#include "tilingcalc/input/line_reader.hpp"
#include "tilingcalc/input/tilings/entry.hpp"

namespace tilingcalc {

class FieldLog {
 public:
  explicit FieldLog(const TakeEntry& take) : take_(take) {}

  // False for a line that names no field.
  bool read(const Line& line);
  void finish();

 private:
  struct Open {
    TilingEntry entry;
    std::string_view marker;
    FieldSet seen;
  };

  void add(const Line& line, std::string_view marker, Field field, std::string_view value);

  const TakeEntry& take_;
  std::map<std::string, Open> by_process_;
};

}  // namespace tilingcalc
