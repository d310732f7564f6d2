// A row of values, each with its slot, made into a Case. Tables and JSON both come through here, so that they read
// alike: a table's cell is text that spells what JSON would hold.
#pragma once

#include "tilingcalc/input/read_cases.hpp"
#include "tilingcalc/input/rows/slots.hpp"

namespace tilingcalc {

// Tells whether the request has another value for the key. A chip and its family agree. Throws InputError.
bool contradicts(const Request& request, Key key, const Value& value);

class RowReader {
 public:
  // `row` holds what is known already.
  RowReader(const Slots& slots, const Reading& reading, Case row)
      : slots_(slots), reading_(reading), row_(std::move(row)) {}

  // The value is null where the row has nothing. The first that is bad becomes the row's error.
  void read(const Slot& slot, const Value& value);
  void refuse(const Slot& slot, std::string_view why);
  // Hands the row over. One without fields may hold a dump in `tiling_data`, which is then searched.
  void finish();

 private:
  void read_value(const Slot& slot, const Value& value);
  void read_column(const Slot& slot, const Value& value);
  void read_likely_key(const Slot& slot, const Value& value);
  void carry(const Slot& slot, const Value& value);

  const Slots& slots_;
  const Reading& reading_;
  Case row_;
  Value data_;
  // These are read last, once the keys that they may repeat are known.
  std::vector<std::pair<const Slot*, Value>> likely_;
  std::string fault_;
};

}  // namespace tilingcalc
