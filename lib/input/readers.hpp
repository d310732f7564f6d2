// The reader of each form, which read_cases picks from.
#pragma once

#include <iosfwd>
#include <string_view>

#include "tilingcalc/input/csv_reader.hpp"
#include "tilingcalc/input/read_cases.hpp"

namespace tilingcalc {

inline constexpr const char* kCommentedOut = "commented out";

// Tells whether any reader of tables knows the name.
bool is_known_column(std::string_view name);

// Reads a table whose columns are request keys, tiling fields and results.
void read_keyed_table(CsvReader& table, Reading& reading);

// Reads the profiler's kernel_details.csv or op_summary.csv. Repeats are merged, so the cases come at the file's end.
bool is_profiler_column(std::string_view name);
void read_profiler_table(CsvReader& table, Reading& reading);

// Reads the test kit's cases, whose cells are Python literals.
bool is_test_kit_column(std::string_view name);
void read_test_kit_table(CsvReader& table, Reading& reading);

// In JSON, each object's keys show what it is, so one file may mix requests, results, descriptions and runtime_kb
// lines. With an object on each line, a broken line is one unreadable case. In any other layout a syntax error ends the
// reading, since there is no telling where the next object begins.
void read_json_lines(std::istream& input, Reading& reading);
void read_json(std::istream& input, Reading& reading);

void read_text(std::istream& input, const Reading& reading);
void read_raw(InputFile& input, const Reading& reading);

}  // namespace tilingcalc
