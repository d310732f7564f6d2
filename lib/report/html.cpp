#include "tilingcalc/report/html.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tilingcalc/core/text.hpp"
#include "tilingcalc/report/svg.hpp"

namespace tilingcalc {
namespace {

constexpr std::string_view kStyle = R"(
body{font:15px/1.45 system-ui,sans-serif;color:#1f2933;background:#fff;max-width:960px;margin:24px auto;padding:0 16px}
h1{font-size:22px;margin:0 0 8px}h2{font-size:17px;margin:28px 0 8px;border-bottom:1px solid #d9dfe5}
p,ul{margin:6px 0}svg{display:block;max-width:100%;height:auto;margin:8px 0}svg text{font-size:12px}
.scroll,pre{overflow-x:auto}pre{background:#f4f6f8;padding:10px 12px;font-size:13px}
table{border-collapse:collapse;font-size:13px;font-variant-numeric:tabular-nums;margin:6px 0}
th,td{padding:2px 10px;text-align:left;vertical-align:top}th{border-bottom:1px solid #9aa5b1}
tr:nth-child(even){background:#f4f6f8}.number{text-align:right;white-space:nowrap}
.note{color:#52606d}.error{color:#c0392b}.warning{color:#8a5a00}
)";

bool is_numeric(std::span<const std::vector<std::string>> rows, size_t column) {
  return std::ranges::all_of(rows, [&](const std::vector<std::string>& row) {
    return column >= row.size() || row[column].empty() ||
           row[column].find_first_of("0123456789") == row[column].find_first_not_of("+-");
  });
}

}  // namespace

std::string number_text(double number) { return fmt::format("{}", std::round(number * 100) / 100); }

HtmlAttribute::HtmlAttribute(const char* key, double number) : name(key), value(number_text(number)) {}

Html::Html(std::string_view text) {
  for (const std::string_view line : split(text, '\n')) {
    if (line.data() != text.data()) markup_ += '\n';
    for (const char c : printable(line)) {
      switch (c) {
        case '&': markup_ += "&amp;"; break;
        case '<': markup_ += "&lt;"; break;
        case '>': markup_ += "&gt;"; break;
        case '"': markup_ += "&quot;"; break;
        default: markup_ += c;
      }
    }
  }
}

Html& Html::operator+=(const Html& more) {
  markup_ += more.markup_;
  return *this;
}

Html element(const char* name, std::initializer_list<HtmlAttribute> attributes, const Html& content) {
  Html result;
  result.markup_ = fmt::format("<{}", name);
  for (const HtmlAttribute& attribute : attributes) {
    result.markup_ += fmt::format(" {}=\"{}\"", attribute.name, Html(attribute.value).markup_);
  }
  result.markup_ += fmt::format(">{}</{}>", content.markup_, name);
  return result;
}

Html html_table(std::span<const std::vector<std::string>> rows) {
  std::vector<bool> numeric;
  Html table;
  for (const std::vector<std::string>& row : rows) {
    const char* tag = &row == rows.data() ? "th" : "td";
    Html cells;
    for (size_t column = 0; column < row.size(); ++column) {
      if (column == numeric.size()) numeric.push_back(is_numeric(rows.subspan(1), column));
      cells += numeric[column] ? element(tag, {{"class", "number"}}, row[column]) : element(tag, row[column]);
    }
    table += element("tr", cells) + "\n";
  }
  return element("div", {{"class", "scroll"}}, element("table", table)) + "\n";
}

std::string html_page(std::string_view title, const Html& body) {
  return fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<title>{0}</title>\n<style>{1}</style>\n</head>\n<body>\n<h1>{0}</h1>\n{2}</body>\n</html>\n",
      Html(title).markup(), kStyle, body.markup());
}

}  // namespace tilingcalc
