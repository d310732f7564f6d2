// The readers of CSV and TSV files, and what they share. The header tells them apart.
#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "tilingcalc/input/csv_reader.hpp"
#include "tilingcalc/input/requests/row.hpp"

namespace tilingcalc {

// A column for each request key.
void read_request_table(CsvReader& table, RequestReading& reading);

// The profiler's kernel_details.csv and op_summary.csv. Repeats are merged, so the rows come once the file has ended.
bool is_profiler_column(std::string_view name);
void read_profiler_table(CsvReader& table, RequestReading& reading);

// The test kit's cases, whose cells are Python literals.
bool is_test_kit_column(std::string_view name);
void read_test_kit_table(CsvReader& table, RequestReading& reading);

// Hands over each row with as many cells as the header has. One that has more, or an open quote, goes to `refuse`.
void for_each_row(CsvReader& table, const std::function<void(CsvRow&)>& take,
                  const std::function<void(RequestRow)>& refuse);

// The column with the first of these names that the header has.
std::optional<size_t> find_column(const CsvReader& table, std::span<const std::string_view> names);

// A measured time or count. Empty for an empty cell or N/A. Throws InputError.
std::optional<double> parse_measurement(const CsvReader& table, std::string cell);

}  // namespace tilingcalc
