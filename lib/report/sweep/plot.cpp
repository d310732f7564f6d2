// A sweep's curves as a page.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/report/html.hpp"
#include "tilingcalc/report/svg.hpp"
#include "tilingcalc/report/sweep/curves.hpp"
#include "tilingcalc/report/wording.hpp"

namespace tilingcalc {
namespace {

constexpr Box kFrame{70, 14, 860, 270};
constexpr double kPlotWidth = 960, kHeight = 332, kMarker = 6;
// Markers, each with its tip, are drawn while they can be told apart.
constexpr size_t kMostMarkers = 400;

struct Scale {
  double least = 0, most = 1;
  int log_base = 0;  // 0 for a linear scale

  double share(double value) const {
    return log_base != 0 ? std::log(value / least) / std::log(most / least) : (value - least) / (most - least);
  }

  std::vector<double> ticks(double least_step) const {
    std::vector<double> values;
    if (log_base != 0) {
      const double first = std::ceil(std::log(least) / std::log(log_base) - 1e-9);
      const double factor = std::pow(log_base, std::ceil(std::log(most / least) / std::log(log_base) / 14));
      for (double value = std::pow(log_base, first); value <= most * 1.000001; value *= factor) values.push_back(value);
      return values;
    }
    const double step = std::max(tick_step(most - least), least_step);
    for (auto i = std::llround(std::ceil(least / step)); i * step <= most * 1.000001; ++i) values.push_back(i * step);
    return values;
  }
};

// The scale is logarithmic when most values would otherwise crowd into the first tenth.
Scale scale_for(std::vector<double> values, int log_base, bool from_zero) {
  std::ranges::sort(values);
  const double least = values.front(), most = values.back();
  if (least > 0 && most > 30 * least && values[values.size() / 2] < most / 8) {
    return from_zero ? Scale{std::pow(10, std::floor(std::log10(least))), most * 1.3, log_base}
                     : Scale{least, most, log_base};
  }
  if (from_zero) return {0, most > 0 ? most * 1.06 : 1};
  return most > least ? Scale{least, most} : Scale{least - 1, most + 1};
}

struct Chart {
  const Curves& curves;
  Scale x, y;
  double (*height_of)(const CurvePoint&);
  bool shows_measured = false;

  Point at(double along, double up) const {
    return {kFrame.x + kFrame.width * x.share(along), kFrame.y + kFrame.height * (1 - y.share(up))};
  }
};

std::string axis_name(const Curves& curves) { return curves.axis() ? std::string(name_of(*curves.axis())) : "row"; }

std::string place_text(const Curves& curves, const Curve& curve, const CurvePoint& point) {
  std::string text = point.name;
  append_word(text, fmt::format("{}={}", axis_name(curves), point.x));
  append_word(text, curve.label);
  return text;
}

Html marker(Point centre, std::string_view fill, std::string_view tip, std::string_view outline = "none") {
  return svg_rect({centre.x - kMarker / 2, centre.y - kMarker / 2, kMarker, kMarker}, fill, tip, outline);
}

Html grid(const Chart& chart) {
  const double bottom = kFrame.y + kFrame.height, right = kFrame.x + kFrame.width;
  Html shapes;
  for (const double value : chart.y.ticks(0)) {
    const double y = chart.at(chart.x.least, value).y;
    shapes += svg_line({kFrame.x, y}, {right, y}, kBackdrop) +
              svg_text({kFrame.x - 8, y}, fmt::format("{:.7g}", value), "end");
  }
  for (const double value : chart.x.ticks(1)) {
    const double x = chart.at(value, chart.y.least).x;
    shapes += svg_line({x, kFrame.y}, {x, bottom}, kBackdrop) +
              svg_text({x, bottom + 16}, fmt::format("{:.0f}", value), "middle");
  }
  return shapes + svg_line({kFrame.x, bottom}, {right, bottom}, kFaintInk) +
         svg_text({kFrame.x + kFrame.width / 2, bottom + 36},
                  axis_name(chart.curves) + (chart.x.log_base != 0 ? " (logarithmic)" : ""), "middle");
}

// Draws a line that breaks where there is no tiling, with a red tick on the axis there.
Html trace(const Chart& chart, const Curve& curve, std::string_view colour, bool with_markers) {
  Html lines, marks;
  std::vector<Point> stretch;
  const auto end_stretch = [&] {
    if (stretch.size() == 1 && !with_markers) stretch.push_back({stretch[0].x + 2, stretch[0].y});
    // Unrelated rows are not joined, unless they are too many for markers.
    if (stretch.size() > 1 && (chart.curves.axis() || !with_markers))
      lines += svg_polyline(stretch, colour, with_markers ? 2 : 1.2);
    stretch.clear();
  };
  double last_tick = 0;
  for (const CurvePoint& point : curve.points) {
    const auto x = static_cast<double>(point.x);
    const std::string tip = with_markers ? place_text(chart.curves, curve, point) + ": " : "";
    if (!point.ok) {
      end_stretch();
      const Point foot = chart.at(x, chart.y.least);
      if (foot.x - last_tick < 2) continue;
      last_tick = foot.x;
      marks += svg_rect({foot.x - 1.5, foot.y - 8, 3, 8}, kAlarm, with_markers ? tip + point.tiling : "");
      continue;
    }
    stretch.push_back(chart.at(x, chart.height_of(point)));
    if (!with_markers) continue;
    marks += marker(stretch.back(), colour,
                    fmt::format("{}{}, {:.0f}% of peak; {}", tip, format_time(point.time_us), 100 * point.utilisation,
                                point.tiling));
    if (chart.shows_measured && point.measured_us > 0) {
      marks +=
          marker(chart.at(x, *point.measured_us), "#fff", tip + "measured " + format_time(*point.measured_us), kInk);
    }
  }
  end_stretch();
  return lines + marks + "\n";
}

Html draw(const Chart& chart, const std::string& title, bool with_markers) {
  Html shapes = grid(chart);
  for (size_t i = 0; i < chart.curves.all().size(); ++i)
    shapes += trace(chart, chart.curves.all()[i], series_colour(i), with_markers);
  const std::string heading = title + (chart.y.log_base != 0 ? ", logarithmic" : "");
  return element("h2", heading) + svg(kPlotWidth, kHeight, heading + " along " + axis_name(chart.curves), shapes);
}

Html legend(const Curves& curves, bool has_measured, bool has_gaps) {
  Html items;
  const auto add = [&](const char* sign, std::string_view colour, std::string_view text) {
    const Html swatch = element("span", {{"style", fmt::format("color:{}", colour)}}, sign);
    items += element("span", {{"style", "display:inline-block;margin-right:18px"}}, swatch + " " + text);
  };
  for (size_t i = 0; i < curves.all().size(); ++i) {
    add("■", series_colour(i), curves.all()[i].label.empty() ? "estimate" : curves.all()[i].label);
  }
  if (has_measured) add("□", kInk, "measured");
  if (has_gaps) add("▮", kAlarm, "no tiling");
  return element("p", items) + "\n";
}

Html charts(const Curves& curves) {
  std::vector<double> places, times, measured;
  for (const Curve& curve : curves.all()) {
    for (const CurvePoint& point : curve.points) {
      places.push_back(static_cast<double>(point.x));
      if (point.ok) times.push_back(point.time_us);
      if (point.measured_us > 0) measured.push_back(*point.measured_us);
    }
  }
  if (times.empty())
    return element("p", {{"class", "error"}}, "No request has an estimate, so there is nothing to plot.");
  const bool with_markers = places.size() <= kMostMarkers, has_gaps = times.size() < places.size();
  if (with_markers) times.insert(times.end(), measured.begin(), measured.end());
  const Scale x = scale_for(places, 2, false);
  const Chart time{curves, x, scale_for(times, 10, true), [](const CurvePoint& point) { return point.time_us; }, true};
  const Chart use{curves, x, {0, 100}, [](const CurvePoint& point) { return 100 * point.utilisation; }};
  return legend(curves, with_markers && !measured.empty(), has_gaps) + draw(time, "Estimated time (us)", with_markers) +
         draw(use, "Cube utilisation (% of the chip's peak)", with_markers);
}

Html cliff_table(const Curves& curves) {
  if (curves.cliffs().empty()) return {};
  const bool has_labels = curves.all().size() > 1;
  std::vector<std::vector<std::string>> rows{
      {axis_name(curves), "time (us)", "utilisation", "tiling before", "tiling after", has_labels ? "curve" : ""}};
  for (const auto& [curve, before, after] : curves.cliffs()) {
    rows.push_back({fmt::format("{} → {}", before.x, after.x),
                    fmt::format("{:.1f} → {:.1f}", before.time_us, after.time_us),
                    fmt::format("{:.1f}% → {:.1f}%", 100 * before.utilisation, 100 * after.utilisation), before.tiling,
                    after.tiling, has_labels ? curves.all()[curve].label : ""});
  }
  return element("h2", "Steepest falls in utilisation") + html_table(rows);
}

}  // namespace

std::string sweep_page(const Curves& curves, const SweepSummary& summary, std::string_view fixed,
                       std::vector<std::string> notes) {
  Html body =
      element("p", summary.counts() + (fixed.empty() ? ". " : fmt::format(". Given by flags: {}.", fixed))) + "\n";
  if (std::ranges::any_of(curves.all(), [](const Curve& curve) { return curve.points.size() < curve.count; })) {
    notes.emplace_back("Long curves are thinned to the slowest and the fastest request of each stretch.");
  }
  if (curves.left_out() > 0) {
    notes.push_back(fmt::format("Only the first {} curves are drawn; {} requests are on others.", curves.all().size(),
                                curves.left_out()));
  }
  body += charts(curves) + cliff_table(curves);
  for (const std::string& failure : summary.failures()) body += element("p", {{"class", "error"}}, failure) + "\n";
  notes.emplace_back("Times are estimates from a cost model, unless marked as measured.");
  for (const std::string& note : notes) body += element("p", {{"class", "note"}}, note) + "\n";
  return html_page("Matmul sweep along " + (curves.axis() ? axis_name(curves) : "the rows"), body);
}

}  // namespace tilingcalc
