// --trial: a folder with the candidates to time on a device. It appears whole or not at all.
#pragma once

#include <filesystem>
#include <vector>

#include "command.hpp"
#include "tilingcalc/matmul/choose/search/search.hpp"

namespace tilingcalc {

// It must outlive the command.
class TrialFolder {
 public:
  // It leaves `search.top` at 0 until prepare(), to tell whether --top was given.
  void add_to(Command& command, SearchOptions& search);
  bool is_given() const { return !path_.empty(); }

  // These throw InputError. Without the flag, only the first does anything.
  void prepare(SearchOptions& search) const;
  void add(const Record& record);
  void write() const;

 private:
  std::filesystem::path path_;
  std::vector<Record> records_;
  size_t launches_ = 0;
};

}  // namespace tilingcalc
