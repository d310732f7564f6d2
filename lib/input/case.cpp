#include "tilingcalc/input/case.hpp"
#include "tilingcalc/core/faults.hpp"

#include <algorithm>

namespace tilingcalc {

void Case::set(const Column& column, const Value& value) {
  column.set(record, value);
  given.set(index_of(column));
}

bool Case::has_status() const {
  static const Column& status = *column_at("status");
  return gives(status);
}

bool Case::has_answer() const {
  return record.tiling || std::ranges::any_of(record_columns(), [&](const Column& column) {
           return column.part == RecordPart::answer && gives(column);
         });
}

void Case::refuse(std::string why) {
  if (!error.empty()) return;
  error = std::move(why);
  record.status = Status::invalid;
  record.tiling.reset();
  record.findings = {finding_of(Fault::input, error)};
}

Case unreadable_case(int64_t line, std::string why) {
  Case row{line};
  row.refuse(std::move(why));
  return row;
}

}  // namespace tilingcalc
