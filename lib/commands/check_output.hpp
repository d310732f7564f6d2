// Printing checked tilings: one in full, or many as they come.
#pragma once

#include <optional>
#include <vector>

#include "tilingcalc/commands/output.hpp"
#include "tilingcalc/commands/output_file.hpp"
#include "tilingcalc/report/check_report.hpp"
#include "tilingcalc/report/record_stream.hpp"

namespace tilingcalc {

// Returns the exit status.
Status print_checked(const OutputOptions& output, const Checked& checked);

class CheckedListPrinter {
 public:
  explicit CheckedListPrinter(const OutputOptions& output);

  void add(Checked checked);
  // Returns the exit status.
  Status finish();

 private:
  const OutputOptions& output_;
  OutputFile file_;
  CheckList list_;
  std::optional<RecordStream> json_;
  // A CSV's columns and the bytes' all-or-nothing need every record first.
  std::vector<Record> held_;
  StatusCounts counts_{};
  int64_t warned_ = 0;
};

}  // namespace tilingcalc
