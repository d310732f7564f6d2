// Fields that do not say that they are of a tiling: `baseM = 128`, and our own table. Any log may have such lines, so
// they are held back in case the file has a tiling that does say so.
#pragma once

#include <vector>

#include "tilingcalc/input/line_reader.hpp"
#include "tilingcalc/input/tilings/field_lists.hpp"

namespace tilingcalc {

class LooseFields {
 public:
  explicit LooseFields(TakeEntry take);

  void read(const Line& line);
  void finish();

 private:
  enum class Place : uint8_t { anywhere, around_table, in_table };

  void hold(TilingEntry entry);
  void release();

  TakeEntry take_;
  FieldLists lists_;
  Request heading_;
  Place place_ = Place::anywhere;
  std::vector<TilingEntry> held_;
};

}  // namespace tilingcalc
