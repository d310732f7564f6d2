// A destination for results. A regular file appears whole, on commit(), or not at all.
#pragma once

#include <string>
#include <string_view>

namespace tilingcalc {

class OutputFile {
 public:
  // An empty path or "-" is stdout. Every member throws InputError when the system refuses.
  explicit OutputFile(const std::string& path);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view text);
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  std::string final_path_, draft_path_;  // empty unless the text is drafted beside its destination
  int descriptor_ = -1;
};

}  // namespace tilingcalc
