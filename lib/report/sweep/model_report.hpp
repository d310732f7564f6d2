// Where a model's time goes: for each forward pass, every layer's share of it, and what could be had.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tilingcalc/core/record.hpp"
#include "tilingcalc/platform/target.hpp"
#include "tilingcalc/report/text_table.hpp"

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
  int64_t untiled = 0;
  // The first row is the header.
  TextRows table;

  std::string heading() const;
};

// Gathers records into passes as they come.
class ForwardPasses {
 public:
  explicit ForwardPasses(std::vector<Key> swept) : swept_(std::move(swept)) {}

  // Gives the pass that this record completes, if it does.
  std::optional<ForwardPass> add(const Record& record);

 private:
  std::vector<Key> swept_;
  std::vector<Record> records_;
};

std::string pass_text(const ForwardPass& pass, Style style);
std::string pass_markdown(const ForwardPass& pass);
// The passes of one setup follow each other. Those without a table are only drawn.
std::string model_page(std::string_view source, std::span<const ForwardPass> passes,
                       std::span<const std::string> notes);

}  // namespace tilingcalc
