// Dumps with no label that we know: a file of numbers, or such lines in a log. A line that holds a whole tiling is a
// dump of its own; other lines of numbers that follow each other are one dump, wrapped.
#pragma once

#include <optional>

#include "tilingcalc/input/line_reader.hpp"
#include "tilingcalc/input/read_cases.hpp"

namespace tilingcalc {

class BareDumps {
 public:
  BareDumps(const Offset& offset, const TakeCase& take) : offset_(offset), take_(take) {}

  void read(const Line& line);
  // Call this at the end of the file, or at a line that belongs to another reader.
  void finish();

  // The first numbers that were passed over, for when the file turns out to hold nothing else.
  const std::optional<Case>& near_miss() const { return near_miss_; }

 private:
  void close_run();

  const Offset& offset_;
  const TakeCase& take_;
  Line run_;
  // Numbers right beside a dump are a damaged dump; elsewhere they may be a kernel's prints.
  bool beside_dump_ = false;
  bool saw_stray_word_ = false;
  std::optional<Case> near_miss_;
};

}  // namespace tilingcalc
