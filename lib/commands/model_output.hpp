// What `sweep` writes for a model in the formats for people: a table for each forward pass, or a page.
#pragma once

#include <string>
#include <vector>

#include "tilingcalc/commands/sweep_run.hpp"
#include "tilingcalc/report/sweep/model_report.hpp"

namespace tilingcalc {

class ModelOutput {
 public:
  // The other formats, and chosen fields, have a row for each request as in any sweep.
  static bool serves(const SweepPlan& plan);
  // `left_out` says what the totals lack.
  ModelOutput(const SweepPlan& plan, std::vector<Key> swept, std::string left_out);

  // Tells whether the records need add_prospects().
  bool has_tables() const;
  // Both give the text to write next.
  std::string add(const Record& record);
  std::string finish(std::vector<std::string> notes) const;

 private:
  const SweepPlan& plan_;
  std::string left_out_;
  ForwardPasses passes_;
  uint64_t pass_count_ = 0;
  std::vector<ForwardPass> drawn_;
};

}  // namespace tilingcalc
