#include "tilingcalc/report/svg.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

namespace tilingcalc {

double tick_step(double length) {
  constexpr double kMostTicks = 10;
  double step = std::pow(10, std::floor(std::log10(length / kMostTicks)));
  for (const double factor : {2.0, 2.5, 2.0}) step *= length / step > kMostTicks ? factor : 1;
  return step;
}

std::string_view series_colour(size_t index) {
  constexpr std::array kColours{"#77aadd", "#ee8866", "#44bb99", "#eedd88", "#ffaabb", "#99ddff", "#bbcc33", "#c3a6e0"};
  return kColours[index % kColours.size()];
}

Html svg(double width, double height, std::string_view label, const Html& shapes) {
  const std::string view = fmt::format("0 0 {} {}", number_text(width), number_text(height));
  return element("svg",
                 {{"viewBox", view}, {"width", width}, {"height", height}, {"role", "img"}, {"aria-label", label}},
                 shapes) +
         "\n";
}

Html svg_rect(const Box& box, std::string_view fill, std::string_view tip, std::string_view outline) {
  return element(
      "rect",
      {{"x", box.x}, {"y", box.y}, {"width", box.width}, {"height", box.height}, {"fill", fill}, {"stroke", outline}},
      tip.empty() ? Html() : element("title", tip));
}

Html svg_line(Point from, Point to, std::string_view colour, double width) {
  return element(
      "line",
      {{"x1", from.x}, {"y1", from.y}, {"x2", to.x}, {"y2", to.y}, {"stroke", colour}, {"stroke-width", width}});
}

Html svg_polyline(std::span<const Point> points, std::string_view colour, double width) {
  std::string path;
  for (const Point& point : points) path += fmt::format("{},{} ", number_text(point.x), number_text(point.y));
  return element("polyline", {{"points", path}, {"fill", "none"}, {"stroke", colour}, {"stroke-width", width}});
}

Html svg_text(Point at, std::string_view text, std::string_view anchor, std::string_view colour) {
  constexpr double kCentreToBaseline = 4;
  return element("text", {{"x", at.x}, {"y", at.y + kCentreToBaseline}, {"text-anchor", anchor}, {"fill", colour}},
                 text);
}

}  // namespace tilingcalc
