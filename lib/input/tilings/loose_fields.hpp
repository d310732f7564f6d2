// Fields that do not say that they are of a tiling: `baseM = 128`, `t.set_baseM(128);`, and our own table and C++. Any
// log may have such lines, so they count only in a file that has no other tiling.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "tilingcalc/input/tilings/field_lists.hpp"

namespace tilingcalc {

class LooseFields {
 public:
  explicit LooseFields(TakeEntry take);

  // Of `assignments`, which are the line's, it takes those that are not marked.
  void read(const Line& line, std::span<const Assignment> assignments);
  void finish();

 private:
  void read_heading(std::string_view text);
  void hold(TilingEntry entry);

  TakeEntry take_;
  FieldLists lists_;
  // What the lines above our table or C++ say of the request.
  Request heading_;
  bool in_table_ = false;
  std::vector<TilingEntry> held_;
};

}  // namespace tilingcalc
