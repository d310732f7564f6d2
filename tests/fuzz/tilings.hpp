// For the targets that read tilings: the first few are checked and printed.
#pragma once

#include "../support/text_file.hpp"
#include "harness.hpp"
#include "tilingcalc/input/read_cases.hpp"
#include "tilingcalc/matmul/review/given.hpp"
#include "tilingcalc/report/check_report.hpp"

namespace tilingcalc::fuzz {

inline void read_and_check(const std::string& input, InputFormat format) {
  test::TextFile stream(input);
  int count = 0;
  const auto take = [&](Case entry) {
    if (++count > 2) return;
    drop_paths(entry.record.request);
    // The full check is slow, and would starve the parser of runs.
    const bool is_full = input.size() % 16 == 0;
    print(record_of(
        review(submit_given(entry.record, {.implied = entry.implied}), {.suggests = is_full, .compares = is_full})));
  };
  read_cases(stream, {.source = "input",
                      .sought = Sought::tilings,
                      .take = take,
                      .offset = {.all = input.size() % 2 == 0},
                      .format = format});
}

}  // namespace tilingcalc::fuzz
