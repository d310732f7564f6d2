// --measured: tilings that were timed on a device, and that overrule our choice for their requests.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "tilingcalc/commands/input_encoding.hpp"
#include "tilingcalc/input/requests/sweep_axes.hpp"
#include "tilingcalc/matmul/choose/measured.hpp"
#include "tilingcalc/platform/target.hpp"

namespace tilingcalc {

class MeasuredFiles {
 public:
  void add_file(const std::string& path) { paths_.push_back(path); }
  bool is_given() const { return !paths_.empty(); }

  // Reads the files, warns of the rows that are left out, and lets `search` use the rest. Throws InputError.
  // The flags fill in what a row leaves open. A row for a chip that neither they nor the axes name is left out.
  void load(const Request& flags, std::span<const SweepAxis> axes, InputEncoding& encoding, Targets& targets,
            SearchOptions& search);

  void note_result(const Record& record);
  void note_use() { was_used_ = true; }
  void warn_if_unused() const;

 private:
  std::vector<std::string> paths_;
  std::vector<TimedTiling> timings_;
  bool was_used_ = false;
};

// Prints the first few of these warnings, and the number of the rest.
void warn_of_rows(const std::vector<std::string>& warnings);

}  // namespace tilingcalc
