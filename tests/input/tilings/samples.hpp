// One legal tiling, written in the forms that the readers take.
#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

#include "support/text_file.hpp"
#include "tilingcalc/input/read_cases.hpp"
#include "tilingcalc/matmul/review/edit.hpp"

namespace tilingcalc::test {

inline Tiling sample_tiling() {
  Tiling tiling;
  for (const Edit& edit : parse_edits(
           "usedCoreNum=16,M=512,N=2048,Ka=1024,Kb=1024,singleCoreM=256,singleCoreN=256,singleCoreK=1024,baseM=128,"
           "baseN=256,baseK=64,depthA1=8,depthB1=8,stepM=1,stepN=1,stepKa=4,stepKb=4,dbL0A=2,dbL0B=2,dbL0C=1,"
           "shareL1Size=393216,shareL0CSize=131072,batchM=1,batchN=1,singleBatchM=1,singleBatchN=1")) {
    tiling[edit.field] = edit.value;
  }
  return tiling;
}

inline std::vector<Case> entries_in(const std::string& text, const Offset& offset = {},
                                    const std::string& source = "in") {
  test::TextFile stream(text);
  std::vector<Case> entries;
  const auto take = [&](Case entry) { entries.push_back(std::move(entry)); };
  read_cases(stream, {.source = source, .sought = Sought::tilings, .take = take, .offset = offset});
  return entries;
}

// Each `width` bytes as one number in a format of fmt's, with a line break after every `per_line` of them.
inline std::string numbers(const std::string& bytes, size_t width, const std::string& format, size_t per_line = 1000,
                           const std::string& line_break = "\n") {
  std::string text;
  for (size_t at = 0; at < bytes.size(); at += width) {
    uint64_t number = 0;
    for (size_t i = 0; i < width; ++i) number |= uint64_t{static_cast<uint8_t>(bytes.at(at + i))} << (8 * i);
    if (at != 0 && at / width % per_line == 0) text += line_break;
    text += fmt::format(fmt::runtime(format), number);
  }
  return text;
}

// Why the input cannot be read, whether that is said of the file or of its first entry.
inline std::string fault_in(const std::string& text, const Offset& offset = {}) try {
  const std::vector<Case> entries = entries_in(text, offset);
  if (entries.empty()) return "it has no rows";
  return entries[0].error.empty() ? "readable" : entries[0].error;
} catch (const std::runtime_error& error) {
  return error.what();
}

}  // namespace tilingcalc::test
