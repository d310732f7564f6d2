// Pictures for a page, as inline SVG.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "tilingcalc/report/html.hpp"

namespace tilingcalc {

struct Point {
  double x = 0, y = 0;
};

struct Box {
  double x = 0, y = 0, width = 0, height = 0;
};

inline constexpr std::string_view kInk = "#1f2933", kFaintInk = "#9aa5b1", kBackdrop = "#e9edf1", kAlarm = "#c0392b";

// These colours are told apart with any colour vision, and kInk is readable on them. They repeat.
std::string_view series_colour(size_t index);

// Gives 1, 2 or 5 times a power of ten, so that an axis of this length has up to ten ticks.
double tick_step(double length);

// Makes a picture that shrinks with the page. `label` says what it shows.
Html svg(double width, double height, std::string_view label, const Html& shapes);

// `tip` shows under the pointer.
Html svg_rect(const Box& box, std::string_view fill, std::string_view tip = {}, std::string_view outline = "none");

Html svg_line(Point from, Point to, std::string_view colour, double width = 1);

Html svg_polyline(std::span<const Point> points, std::string_view colour, double width = 2);

// The text is 12 pixels high, and centred on `at.y`. `anchor` is "start", "middle" or "end".
Html svg_text(Point at, std::string_view text, std::string_view anchor = "start", std::string_view colour = kInk);

}  // namespace tilingcalc
