// --trial: a folder with the candidates to time on a device. It appears whole or not at all.
#pragma once

#include <filesystem>
#include <vector>

#include "tilingcalc/core/record.hpp"

namespace tilingcalc {

class TrialFolder {
 public:
  // With an empty path, nothing is done. Every member throws InputError.
  explicit TrialFolder(const std::filesystem::path& path);

  void add(const Record& record);
  void write() const;

 private:
  std::filesystem::path path_;
  std::vector<Record> records_;
  size_t launches_ = 0;
};

}  // namespace tilingcalc
