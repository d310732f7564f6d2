// What a model's matmuls come to, when a table has a column `calls` or `count`: the sum of the estimates, each as often
// as it is called, for each chip and each combination of the swept flags.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tilingcalc/core/record.hpp"

namespace tilingcalc {

class Totals {
 public:
  explicit Totals(std::vector<Key> swept) : swept_(std::move(swept)) {}

  void add(const Record& record, bool begins_row);
  // A row gave this key itself. If it is swept, the row runs once for all its values, and no total would be right.
  void note_own_value(Key key);
  // "total on Ascend910B3 m=1: an estimated 12.3 ms; gate_up 41%, qkv 23%, down 21%".
  std::vector<std::string> lines() const;

 private:
  struct Total {
    std::string label;
    double time_us = 0;
    // The largest rows.
    std::multimap<double, std::string, std::greater<>> rows;
    uint64_t left_out = 0, last_row = 0;
  };

  std::vector<Key> swept_;
  std::vector<Total> totals_;
  std::optional<Key> own_value_;
  uint64_t row_ = 1, unread_ = 0;
  bool is_cut_short_ = false;
};

}  // namespace tilingcalc
