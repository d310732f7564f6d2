#include "tilingcalc/commands/sweep_stream.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/faults.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/op/matmul_description.hpp"
#include "tilingcalc/report/sweep/gain.hpp"

namespace tilingcalc {
namespace {

// Batches are limited in bytes as well as rows, since a carried cell may be long.
constexpr size_t kBatchRows = 32, kBatchBytes = size_t{64} << 10;
constexpr size_t kFirstRows = 256, kFirstBytes = size_t{4} << 20;

size_t bytes_in(const Value& value) {
  size_t bytes = sizeof value + (value.kind() == Value::Kind::text ? value.as_text().size() : 0);
  for (const Value& item : value.items()) bytes += bytes_in(item);
  return bytes;
}

Record invalid_record(const Case& row, std::string reason) {
  return {.op = row.call ? row.call->type : std::string(kMatmulType),
          .request = row.record.request,
          .status = Status::invalid,
          .findings = {finding_of(Fault::input, std::move(reason))}};
}

Record answer(const Case& row, const SweepStream::Setup& setup) try {
  return row.error.empty() ? setup.run(row) : invalid_record(row, row.error);
} catch (const InputError& error) {
  return invalid_record(row, error.what());
}

Record record_of(Case& row, const SweepStream::Setup& setup) {
  Record record = answer(row, setup);
  std::ranges::move(row.notes, std::back_inserter(record.notes));
  if (record.extras.is_null()) {
    record.extras = std::move(row.record.extras);
  } else {
    // What an operator reports now replaces what an earlier run of it did.
    for (const auto& [name, value] : row.record.extras.members()) {
      if (std::ranges::count(record.extras.keys(), name) == 0) record.extras.add(name, value);
    }
  }
  add_gain(record);
  if (record.status != Status::ok && row.line > 0) record.extras.add(extra::kLine, row.line);
  return record;
}

}  // namespace

void SweepStream::add(Case row) {
  const size_t bytes = bytes_in(row.record.extras);
  batch_bytes_ += bytes;
  all_bytes_ += bytes;
  batch_.push_back(std::move(row));
  ++rows_;
  if (setup_.layout && !format_ && (rows_ == kFirstRows || all_bytes_ > kFirstBytes)) {
    flush();
  } else if (setup_.rows_are_slow || batch_.size() == kBatchRows || batch_bytes_ > kBatchBytes) {
    submit_batch();
  }
}

void SweepStream::submit_batch() {
  if (batch_.empty()) return;
  batch_bytes_ = 0;
  pool_.submit([this, rows = std::exchange(batch_, {}), is_settled = format_.has_value()]() mutable {
    std::vector<Record> records;
    records.reserve(rows.size());
    for (Case& row : rows) records.push_back(record_of(row, setup_));
    std::string text = is_settled ? format_->rows(records, false) : "";
    return [this, is_settled, records = std::move(records), text = std::move(text)]() mutable {
      if (is_settled) setup_.write(text);
      for (Record& record : records) {
        setup_.count(record);
        watch_extras(record);
        if (setup_.layout && !is_settled) first_.push_back(std::move(record));
      }
    };
  });
  batch_.reserve(setup_.rows_are_slow ? 1 : kBatchRows);
}

void SweepStream::watch_extras(const Record& record) {
  for (const std::string& name : record.extras.keys()) {
    const bool is_new = extras_.size() < limits::kObjectKeys && extras_.insert(name).second;
    if (!is_new || !format_ || !format_->drops_later_extras || name == extra::kLine) continue;
    setup_.remark(fmt::format("warning: {} is left out, as the first rows had no such column; -o jsonl keeps it",
                              in_quotes(name)));
  }
}

void SweepStream::flush() {
  submit_batch();
  pool_.drain();
  if (first_.empty()) return;
  const std::vector<Record> first = std::exchange(first_, {});
  format_ = row_format(*setup_.layout, first);
  setup_.write(format_->rows(first, true));
}

void SweepStream::finish() {
  flush();
  if (format_) setup_.write(format_->footer);
}

}  // namespace tilingcalc
