// What a sweep came to, in a few lines and in bounded memory: the counts, the first failures, each note once, the
// totals, and the measured calls that have the most to gain.
#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "tilingcalc/core/record.hpp"
#include "tilingcalc/report/sweep/totals.hpp"

namespace tilingcalc {

class SweepSummary {
 public:
  // `source` names the file in messages, and `swept` are the flags with several values.
  SweepSummary(std::string source, std::vector<Key> swept) : source_(std::move(source)), totals_(std::move(swept)) {}

  void begin_row() { totals_.begin_row(); }
  void add(const Record& record);
  void note_own_value(Key key) { totals_.note_own_value(key); }

  uint64_t requests() const { return counts_.total(); }
  Status worst() const { return counts_.worst(); }

  std::vector<std::string> failures() const;
  std::vector<std::string> notes() const;
  // What the estimates rest on, for the formats that have no column for it.
  std::vector<std::string> caveats() const;
  std::vector<std::string> gains() const;
  std::vector<std::string> totals() const { return totals_.lines(); }
  // "12 requests on Ascend910B1: 11 ok, 1 failed".
  std::string counts() const;

 private:
  void add_gain_of(const Record& record);

  std::string source_;
  Totals totals_;
  uint64_t uncalibrated_ = 0, served_by_l2_ = 0;
  StatusCounts counts_{};
  std::string soc_;
  bool several_socs_ = false;
  std::vector<std::string> failures_;
  std::vector<std::pair<std::string, uint64_t>> notes_;
  std::multimap<double, std::string, std::greater<>> gains_;
};

}  // namespace tilingcalc
