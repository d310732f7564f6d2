// The single values of a record's results, each with its dotted path. JSON nests them and CSV lists them, both
// from this one table and in its order.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "tilingcalc/core/record.hpp"

namespace tilingcalc {

struct Column {
  std::string path;
  // Null where the record has no such value.
  std::function<Value(const Record&)> read;
  // Whether a runner-up has its own.
  bool follows_tiling = false;
  // Set where the value is just that key's or that field's, as most are: long tables then write it without `read`.
  std::optional<Key> key;
  std::optional<Field> field;
};

// From `resolved.cores` to `estimate.calibrated`.
std::span<const Column> result_columns();

// Three decimals, which for microseconds is more than any estimate is good for.
double rounded(double value);
// An integer where that is exact.
Value count_value(double count);

}  // namespace tilingcalc
