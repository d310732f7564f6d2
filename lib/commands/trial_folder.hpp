// --trial: a folder with the candidates to time on a device. It appears whole or not at all.
#pragma once

#include <filesystem>
#include <vector>

#include "tilingcalc/core/record.hpp"
#include "tilingcalc/matmul/choose/solve.hpp"

namespace tilingcalc {

class TrialFolder {
 public:
  void set_path(const std::filesystem::path& path);
  bool is_given() const { return !path_.empty(); }

  // These throw InputError. Without the flag, only the first does anything: a `search.top` of 0 becomes the default.
  void prepare(SearchOptions& search) const;
  void add(const Record& record);
  void write() const;

 private:
  std::filesystem::path path_;
  std::vector<Record> records_;
  size_t launches_ = 0;
};

}  // namespace tilingcalc
