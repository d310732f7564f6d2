// --answers: what CANN's GetTiling answered, as the program of `-o cann` prints it.
#pragma once

#include <string>
#include <vector>

#include "tilingcalc/cann/answers/recorded_answers.hpp"
#include "tilingcalc/commands/input_encoding.hpp"
#include "tilingcalc/platform/target.hpp"

namespace tilingcalc {

class AnswerFiles {
 public:
  void add_file(const std::string& path) { paths_.push_back(path); }
  bool is_given() const { return !paths_.empty(); }

  // Reads the files and points `search` to them. It also has `search` list the requests, if the output is `cann`.
  // Throws InputError.
  void load(const std::string& output_format, InputEncoding& encoding, Targets& targets, SearchOptions& search);

 private:
  std::vector<std::string> paths_;
  std::vector<RecordedAnswer> answers_;
};

}  // namespace tilingcalc
