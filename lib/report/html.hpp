// Self-contained pages with inline SVG. A string becomes Html only by being escaped, and markup comes only from the
// functions here, so a user's text cannot turn into markup.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tilingcalc {

struct HtmlAttribute {
  HtmlAttribute(const char* key, std::string_view text) : name(key), value(text) {}
  // To two decimals.
  HtmlAttribute(const char* key, double number);

  const char* name;
  std::string value;
};

class Html {
 public:
  Html() = default;
  Html(std::string_view text);
  Html(const std::string& text) : Html(std::string_view(text)) {}
  Html(const char* text) : Html(std::string_view(text)) {}

  Html& operator+=(const Html& more);
  friend Html operator+(Html left, const Html& right) { return left += right; }
  const std::string& markup() const { return markup_; }

  friend Html element(const char* name, std::initializer_list<HtmlAttribute> attributes, const Html& content);

 private:
  std::string markup_;
};

Html element(const char* name, std::initializer_list<HtmlAttribute> attributes, const Html& content = {});
inline Html element(const char* name, const Html& content) { return element(name, {}, content); }

// The first row is the header. Columns whose cells all start with a number are set flush right.
Html html_table(std::span<const std::vector<std::string>> rows);

// The whole document, with the title as its heading. Its style sheet gives text the classes "note", "error" and
// "warning".
std::string html_page(std::string_view title, const Html& body);

struct Point {
  double x = 0, y = 0;
};

struct Box {
  double x = 0, y = 0, width = 0, height = 0;
};

inline constexpr std::string_view kInk = "#1f2933", kFaintInk = "#9aa5b1", kBackdrop = "#e9edf1", kAlarm = "#c0392b";
// Colours that are told apart with any colour vision, and on which kInk is readable. They repeat.
std::string_view series_colour(size_t index);

// A picture that shrinks with the page. `label` says what it shows.
Html svg(double width, double height, std::string_view label, const Html& shapes);
// `tip` shows under the pointer.
Html svg_rect(const Box& box, std::string_view fill, std::string_view tip = {}, std::string_view outline = "none");
Html svg_line(Point from, Point to, std::string_view colour, double width = 1);
Html svg_polyline(std::span<const Point> points, std::string_view colour, double width = 2);
// 12 pixels high, and centred on `at.y`. `anchor` is "start", "middle" or "end".
Html svg_text(Point at, std::string_view text, std::string_view anchor = "start", std::string_view colour = kInk);

}  // namespace tilingcalc
