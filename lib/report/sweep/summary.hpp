// What a sweep came to, in a few lines and in bounded memory: the counts, the first failures, each note once, and the
// measured calls that have the most to gain.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tilingcalc/core/record.hpp"

namespace tilingcalc {

class SweepSummary {
 public:
  // `source` names the file in messages.
  explicit SweepSummary(std::string source) : source_(std::move(source)) {}

  // The measured time of a capture's matmuls that are not among the records.
  void add_skipped(const std::string& kind, double time_us);
  // A row of the file gives several records when flags have several values.
  void add(const Record& record, bool begins_row);

  uint64_t requests() const { return counts_.total(); }
  Status worst() const { return counts_.worst(); }

  std::vector<std::string> failures() const;
  // The formats for people have no column that says whether an estimate is calibrated, so they need a remark on it.
  std::vector<std::string> remarks(bool tells_calibration) const;
  // "12 requests on Ascend910B1: 11 ok, 1 failed".
  std::string counts() const;

 private:
  void add_gain_of(const Record& record);
  // Says what share of a capture's matmul time was tiled, and what was not.
  std::string coverage() const;

  std::string source_;
  uint64_t uncalibrated_ = 0;
  bool is_capture_ = false;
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
