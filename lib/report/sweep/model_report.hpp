// Where a model's time goes: for each forward pass, every layer's share of it, and what could be had.
#pragma once

#include <string>
#include <vector>

#include "tilingcalc/platform/target.hpp"
#include "tilingcalc/report/sweep/layout.hpp"

namespace tilingcalc {

// Adds what a pass's table shows beyond the record: the layer's roofline, and the best change that `explain` finds.
void add_prospects(Record& record, const Target& target);

// The layers that one device runs for one count of tokens.
struct ForwardPass {
  // The chip, the devices and any other flags that vary: "Ascend910B3, tp 4".
  std::string setup;
  int64_t tokens = 0;
  // Each layer's name, with the time of all its calls.
  std::vector<std::pair<std::string, double>> layers;
  double time_us = 0;
  std::string heading;
  // The first row is the header.
  TextRows table;
};

// A model's sweep in the formats for people: a table for each forward pass, or a page.
class ModelReport {
 public:
  // The other formats, and chosen fields, have a row for each request as in any sweep.
  static bool serves(const SweepLayout& layout);
  ModelReport(SweepLayout layout, uint64_t token_counts) : layout_(std::move(layout)), token_counts_(token_counts) {}

  // Tells whether the records need add_prospects().
  bool has_tables() const;
  // Gives the text to write next, which is the table of a pass that this record completes.
  std::string add(const Record& record);
  std::string page(std::string_view source, std::vector<std::string> notes) const;

 private:
  SweepLayout layout_;
  uint64_t token_counts_, pass_count_ = 0;
  std::vector<Record> layers_;
  std::vector<ForwardPass> drawn_;
};

}  // namespace tilingcalc
