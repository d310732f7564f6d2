// Tilings that are written a field at a time, gathered from their assignments. A field that comes again starts the next
// tiling, but in C++ it replaces the earlier value until M comes again. Processes that share a log are told apart by
// their id, and objects by their name.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tilingcalc/input/line_reader.hpp"
#include "tilingcalc/input/tilings/assignments.hpp"
#include "tilingcalc/input/tilings/entry.hpp"

namespace tilingcalc {

class FieldLists {
 public:
  // A list without any of the fields `telling` is dropped.
  FieldLists(FieldSet telling, TakeEntry take) : telling_(telling), take_(std::move(take)) {}

  void add(const Line& line, const Assignment& assignment);
  void finish();

 private:
  struct Item {
    int64_t line = 0;
    Field field = Field::M;
    std::string value;
    bool replaces = false;
  };
  struct List {
    std::vector<Item> items;
    FieldSet seen;
    bool is_info = false;
    Request request;
    std::vector<std::string> remarks;
  };

  void add_key(List& list, Key key, std::string_view value);
  // Leaves the list empty.
  void close(List& list);

  FieldSet telling_;
  TakeEntry take_;
  std::map<std::string, List> lists_;
};

}  // namespace tilingcalc
