// What a sweep came to, in a few lines and in bounded memory: the counts, the first failures, each note once, and the
// measured calls that have the most to gain.
#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "tilingcalc/core/record.hpp"

namespace tilingcalc {

class SweepSummary {
 public:
  // `source` names the file in messages.
  explicit SweepSummary(std::string source) : source_(std::move(source)) {}

  void add(const Record& record);

  uint64_t requests() const { return counts_.total(); }
  Status worst() const { return counts_.worst(); }

  std::vector<std::string> failures() const;
  std::vector<std::string> notes() const;
  std::vector<std::string> gains() const;
  // "12 requests on Ascend910B1: 11 ok, 1 failed".
  std::string counts() const;

 private:
  void add_gain_of(const Record& record);

  std::string source_;
  StatusCounts counts_{};
  std::string soc_;
  bool several_socs_ = false;
  std::vector<std::string> failures_;
  std::vector<std::pair<std::string, uint64_t>> notes_;
  std::multimap<double, std::string, std::greater<>> gains_;
};

}  // namespace tilingcalc
