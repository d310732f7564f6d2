// A record's extras as a tree again, after a CSV has flattened them to dotted paths.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tilingcalc/core/value.hpp"

namespace tilingcalc {

class ExtrasTree {
 public:
  // A name that clashes with the record's own members, or with an earlier one, is changed until it does not.
  void add(std::string_view path, const Value& value) { add(path, value, 0); }
  Value take();

 private:
  void add(std::string_view path, const Value& value, size_t depth);

  std::string name_;
  Value value_;
  std::vector<ExtrasTree> members_;
};

}  // namespace tilingcalc
