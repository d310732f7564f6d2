#include "tilingcalc/report/sweep/curves.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/report/sweep/gain.hpp"
#include "tilingcalc/report/wording.hpp"

namespace tilingcalc {
namespace {

constexpr size_t kMostCurves = 8, kMostPoints = 1200, kMostCliffs = 10;
constexpr double kLeastLoss = 0.05;

CurvePoint point_of(const Record& record, uint64_t row) {
  CurvePoint point{.row = row, .ok = record.status == Status::ok && record.estimate, .name = name_in(record)};
  if (!point.ok) {
    point.tiling = record.status == Status::ok ? "no Matmul tiling to estimate" : reason_text(record);
    return point;
  }
  point.time_us = record.estimate->time_us;
  point.utilisation = record.estimate->cube_utilisation;
  point.measured_us = extra_number(record, extra::kMeasured);
  const Tiling tiling = record.tiling.value_or(Tiling());
  point.tiling = fmt::format("per core {}, {} cores, base {}", block_text(tiling, kSingleFields), tiling.usedCoreNum,
                             block_text(tiling, kBaseFields));
  return point;
}

void thin(Curve& curve) {
  // The newest points have not been thinned yet, so the stretch grows only when that is not enough.
  for (bool is_first = true; curve.points.size() > kMostPoints * 3 / 4; is_first = false) {
    if (!is_first) curve.stretch *= 2;
    std::vector<CurvePoint> kept;
    for (auto start = curve.points.begin(); start != curve.points.end();) {
      const auto stop = std::find_if(start, curve.points.end(), [&](const CurvePoint& point) {
        return point.row / curve.stretch != start->row / curve.stretch;
      });
      const auto failed = std::find_if(start, stop, [](const CurvePoint& point) { return !point.ok; });
      const auto slowest = std::ranges::max_element(start, stop, {}, &CurvePoint::time_us);
      const auto fastest = std::ranges::min_element(
          start, stop, {}, [](const CurvePoint& point) { return std::pair(!point.ok, point.time_us); });
      for (; start != stop; ++start) {
        if (start == failed || start == slowest || start == fastest) kept.push_back(std::move(*start));
      }
    }
    curve.points = std::move(kept);
  }
}

}  // namespace

Curves::Curves(std::span<const SweepAxis> axes, bool from_file) {
  uint64_t most = 1;
  for (const SweepAxis& axis : axes) {
    if (!is_number(axis.key) || axis.size() <= most) continue;
    most = axis.size();
    axis_ = axis.key;
  }
  labels_name_rows_ = from_file && axis_;
  for (const SweepAxis& axis : axes) {
    if (axis.size() > 1 && axis.key != axis_) label_keys_.push_back(axis.key);
  }
}

std::string Curves::label_of(const Record& record) const {
  std::string label;
  if (labels_name_rows_) {
    for (const Key key : kShapeKeys) {
      if (key != axis_) append_word(label, fmt::format("{}={}", name_of(key), key_text(record, key)));
    }
    std::vector<Key> shown = label_keys_;
    shown.insert(shown.end(), {Key::m, Key::n, Key::k, *axis_});
    append_word(label, settings_text(record.request, shown));
  }
  for (const Key key : label_keys_) {
    // A path is not for the output, so the chip that it gives stands for it.
    const bool is_path = info_of(key).kind == KeyKind::path;
    append_word(label, is_path ? record.soc : fmt::format("{}={}", name_of(key), key_text(record, key)));
  }
  return label;
}

void Curves::look_for_cliff(size_t index, const CurvePoint& point) {
  const CurvePoint& before = curves_[index].last;
  if (!before.ok || !point.ok || point.x <= before.x || point.utilisation >= before.utilisation * (1 - kLeastLoss))
    return;
  const Cliff cliff{index, before, point};
  cliffs_.insert(std::ranges::upper_bound(cliffs_, cliff.loss(), std::greater(), &Cliff::loss), cliff);
  if (cliffs_.size() > kMostCliffs) cliffs_.pop_back();
}

void Curves::add(const Record& record) {
  CurvePoint point = point_of(record, ++rows_);
  point.x = axis_ ? record.request.get(echoed_as(*axis_)) : static_cast<int64_t>(point.row);

  const std::string label = label_of(record);
  const size_t index = std::ranges::find(curves_, label, &Curve::label) - curves_.begin();
  const bool is_placed = record.status != Status::invalid;
  if (index == kMostCurves || !is_placed) {
    left_out_ += is_placed ? 1 : 0;
    return;
  }
  if (index == curves_.size()) curves_.push_back({label});
  // Between unrelated rows, a fall is no cliff.
  if (axis_) look_for_cliff(index, point);
  Curve& curve = curves_[index];
  ++curve.count;
  curve.last = point;
  curve.points.push_back(std::move(point));
  if (curve.points.size() > kMostPoints) thin(curve);
}

void Curves::finish() {
  for (Curve& curve : curves_) std::ranges::stable_sort(curve.points, {}, &CurvePoint::x);
}

}  // namespace tilingcalc
