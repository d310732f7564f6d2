// What the runtime logs when a kernel faults: its tiling data, its arguments as 64-bit words, its tensors, its block
// dim and its key. They come in any order, so one that comes again starts the next report.
#pragma once

#include <map>
#include <string>

#include "tilingcalc/input/line_reader.hpp"
#include "tilingcalc/input/read_cases.hpp"

namespace tilingcalc {

class FaultLog {
 public:
  FaultLog(const Offset& offset, const TakeCase& take) : offset_(offset), take_(take) {}

  // Gives false for a line that is no part of a report.
  bool read(const Line& line);
  void finish();

 private:
  void start(const std::string& item, int64_t line, std::string_view text);
  bool extend(const std::string& item, std::string_view text);
  bool read_detail(const Line& line);

  const Offset& offset_;
  const TakeCase& take_;
  std::map<std::string, Line> items_;
  // The item that a line of bare numbers would continue.
  std::string open_;
};

}  // namespace tilingcalc
