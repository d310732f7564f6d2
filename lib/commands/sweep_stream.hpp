// The middle of a sweep: rows go in one at a time, are tiled and put into words in batches on every core, and come out
// in their order. Only the first rows are held back, until they have settled the columns.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tilingcalc/commands/ordered_pool.hpp"
#include "tilingcalc/input/read_cases.hpp"
#include "tilingcalc/report/sweep/layout.hpp"

namespace tilingcalc {

class SweepStream {
 public:
  struct Setup {
    // It may run on any thread. An InputError makes the row invalid.
    std::function<Record(const Case&)> run;
    size_t jobs = 1;
    // Set this when a row takes so long that each should be a batch of its own.
    bool rows_are_slow = false;
    // Without it, no text is written.
    std::optional<SweepLayout> layout;
    // These three are called in order, on the thread that calls add().
    std::function<void(std::string_view)> write;
    std::function<void(const Record&)> count;
    std::function<void(const std::string&)> remark;
  };

  explicit SweepStream(Setup setup) : setup_(std::move(setup)), pool_(setup_.jobs) {}

  // Call this before the first row is added.
  void write_no_rows() { setup_.layout.reset(); }

  void add(Case row);
  // Writes every row added so far.
  void flush();
  // Flushes, and closes the text.
  void finish();

 private:
  void submit_batch();
  void watch_extras(const Record& record);

  Setup setup_;
  std::vector<Case> batch_;
  size_t rows_ = 0, batch_bytes_ = 0, all_bytes_ = 0;
  std::vector<Record> first_;
  std::optional<RowFormat> format_;
  std::set<std::string> extras_;
  OrderedPool pool_;  // last, so that its threads end before the rest goes
};

}  // namespace tilingcalc
