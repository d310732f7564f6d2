// A sweep's results as curves along one key, gathered in bounded memory. A curve that grows too long is thinned, and
// keeps the slowest, the fastest and a failed request of each stretch, so that a cliff or a gap still shows.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tilingcalc/input/requests/sweep_axes.hpp"
#include "tilingcalc/report/sweep/summary.hpp"

namespace tilingcalc {

struct CurvePoint {
  // Rows of the output count from 1.
  uint64_t row = 0;
  int64_t x = 0;
  bool ok = false;
  double time_us = 0, utilisation = 0;
  std::optional<double> measured_us;
  // Without a tiling, it says why there is none.
  std::string tiling;
  std::string name;
};

// Two neighbours on a curve, between which the share of the cubes' peak falls.
struct Cliff {
  size_t curve = 0;
  CurvePoint before, after;

  double loss() const { return 1 - after.utilisation / before.utilisation; }
};

struct Curve {
  std::string label;
  std::vector<CurvePoint> points;
  uint64_t count = 0;    // before thinning
  uint64_t stretch = 1;  // of rows, by which it was last thinned
  CurvePoint last;
};

class Curves {
 public:
  // The curves run along the size that the flags give the most values, one for each combination of the other flags.
  // Without such a size, there is one for each combination, along the rows.
  explicit Curves(std::span<const SweepAxis> axes, bool from_file);

  void add(const Record& record);
  // Puts each curve in order along its axis.
  void finish();

  std::optional<Key> axis() const { return axis_; }
  const std::vector<Curve>& all() const { return curves_; }
  // The steepest comes first.
  const std::vector<Cliff>& cliffs() const { return cliffs_; }
  // Counts the requests on further curves, for which there is no room.
  uint64_t left_out() const { return left_out_; }

 private:
  std::string label_of(const Record& record) const;
  void look_for_cliff(size_t index, const CurvePoint& point);

  std::optional<Key> axis_;
  std::vector<Key> label_keys_;
  bool labels_name_rows_ = false;
  std::vector<Curve> curves_;
  std::vector<Cliff> cliffs_;
  uint64_t rows_ = 0, left_out_ = 0;
};

// Plots the estimated time and the cube utilisation, and lists the steepest cliffs. `fixed` says what all the requests
// share. The curves must be finished.
std::string sweep_page(const Curves& curves, const SweepSummary& summary, std::string_view fixed,
                       std::vector<std::string> notes);

}  // namespace tilingcalc
