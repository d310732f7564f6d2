// What the columns of a table of requests are for; a JSON object's keys are columns too. Each is a request key, a
// result of an earlier run, which is dropped, or the user's own, which is carried to the output.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tilingcalc/input/requests/row.hpp"

namespace tilingcalc {

// The name under which a column of the user's is carried: one that the record uses gets "input_" before it.
std::string carried_name(std::string_view name);

class RequestColumns {
 public:
  // Throws InputError, without a place, when two columns name one key.
  explicit RequestColumns(std::span<const std::string> names);

  bool has_keys() const;
  // Of columns that may not do what the user meant.
  const std::vector<std::string>& warnings() const { return warnings_; }

  // Puts the cell of one column into the row. A bad cell becomes the row's error, unless it has one.
  void read(size_t column, std::string_view cell, RequestRow& row) const;
  void read(size_t column, const Value& cell, RequestRow& row) const;

 private:
  enum class Role : uint8_t { key, result, status, carried, unnamed };
  struct Use {
    Role role = Role::carried;
    Key key = Key::m;
    std::string name;
  };

  void add_key(std::string_view name, Key key);
  void add_carried(std::string_view name);

  std::vector<Use> uses_;
  std::vector<std::string> warnings_;
};

}  // namespace tilingcalc
