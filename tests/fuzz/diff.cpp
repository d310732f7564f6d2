// A file of results in any form, compared and printed.

#include "../support/text_file.hpp"
#include "harness.hpp"
#include "tilingcalc/report/diff/output.hpp"

void tilingcalc::fuzz::take_input(const std::string& input) {
  if (names_a_file(input)) return;
  // Against itself with one digit changed, so that the rows pair and yet differ.
  std::string edited = input;
  if (const size_t digit = edited.find_first_of("12345678", edited.size() / 2); digit != std::string::npos)
    ++edited[digit];
  test::TextFile before(input), after(edited);
  const Diff diff({before, "old"}, {after, "new"}, {.max_slowdown = 5});
  for (const char* format : {"table", "json", "markdown"}) write_diff(diff, format, {}, [](std::string_view) {});
}
