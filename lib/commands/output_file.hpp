// A destination for results. A regular file appears whole, on commit(), or not at all.
#pragma once

#include <string>
#include <string_view>

#include "tilingcalc/commands/output.hpp"

namespace tilingcalc {

class OutputFile {
 public:
  // An empty path or "-" is stdout. Every member throws InputError when the system refuses, or when the
  // file is an input of this call.
  explicit OutputFile(const OutputOptions& output);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view text);
  void commit();
  // The constructor and commit() do this too. A long run calls it once its input is open, so as to fail early.
  void refuse_input() const;

 private:
  [[noreturn]] void fail() const;

  OutputOptions output_;
  std::string final_path_, draft_path_;  // empty unless the text is drafted beside its destination
  int descriptor_ = -1;
};

}  // namespace tilingcalc
