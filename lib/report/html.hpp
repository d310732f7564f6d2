// Self-contained pages. A string becomes Html only by being escaped, and markup comes only from the
// functions here, so a user's text cannot turn into markup.
#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tilingcalc {

// Rounds to two decimals.
std::string number_text(double number);

struct HtmlAttribute {
  HtmlAttribute(const char* key, std::string_view text) : name(key), value(text) {}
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

// Gives the whole document, with the title as its heading. Its style sheet gives text the classes "note", "error" and
// "warning".
std::string html_page(std::string_view title, const Html& body);

}  // namespace tilingcalc
