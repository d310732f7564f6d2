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

  void begin_row() {
    ++rows_;
    totals_.begin_row();
  }
  // The measured time of a profile's matmuls that are not among the records.
  void add_skipped(const std::string& kind, double time_us);
  void add(const Record& record);
  void note_own_value(Key key) { totals_.note_own_value(key); }

  uint64_t requests() const { return counts_.total(); }
  Status worst() const { return counts_.worst(); }

  std::vector<std::string> failures() const;
  std::vector<std::string> notes() const;
  // What the estimates rest on, for the formats that have no column for it.
  std::vector<std::string> caveats() const;
  std::vector<std::string> gains() const;
  // Says what share of a profile's matmul time was tiled, and what was not.
  std::vector<std::string> coverage() const;
  std::vector<std::string> totals() const { return totals_.lines(); }
  // "12 requests on Ascend910B1: 11 ok, 1 failed".
  std::string counts() const;

 private:
  void add_gain_of(const Record& record);

  std::string source_;
  Totals totals_;
  uint64_t uncalibrated_ = 0;
  bool is_profile_ = false;
  uint64_t rows_ = 0;
  double covered_us_ = 0, untiled_us_ = 0;
  std::map<std::string, double> skipped_us_;
  StatusCounts counts_{};
  std::string soc_;
  bool several_socs_ = false;
  std::vector<std::string> failures_;
  std::vector<std::pair<std::string, uint64_t>> notes_;
  std::multimap<double, std::string, std::greater<>> gains_;
};

}  // namespace tilingcalc
