// Tilings in every form that users have them. Each reader streams, and takes any stream. A row or a dump that cannot
// be read becomes an unreadable entry and the rest go on; a fault of the whole file is an InputError with its place.
#pragma once

#include <iosfwd>
#include <string>

#include "tilingcalc/input/tilings/entry.hpp"

namespace tilingcalc {

// Tells the form by the content. `source` names the input in messages; a runtime_kb file's name also gives its chip.
// Throws InputError when the input holds no tiling and no result. Returns how many rows of a table are commented out.
int64_t read_tilings(std::istream& input, const std::string& source, const Offset& offset, const TakeEntry& take);
// For the summary: "a.csv: skipped 2 rows that are commented out".
std::string commented_rows_text(const std::string& source, int64_t count);

// Our records, flat objects of keys and fields, TBE results and runtime_kb lines: a list, or one after another.
void read_json_tilings(std::istream& input, const std::string& source, const Offset& offset, const TakeEntry& take);
// Our CSV, and any other with tiling columns. Returns how many rows are commented out.
int64_t read_csv_tilings(std::istream& input, const std::string& source, const Offset& offset, const TakeEntry& take);
// Logs, C++, our own table, and dumps written as text.
void read_text_tilings(std::istream& input, const std::string& source, const Offset& offset, const TakeEntry& take);
// Raw bytes.
void read_raw_tilings(std::istream& input, const std::string& source, const Offset& offset, const TakeEntry& take);

}  // namespace tilingcalc
