#include "tilingcalc/report/html.hpp"
#include "support/catch.hpp"
#include "tilingcalc/report/svg.hpp"

using namespace tilingcalc;

TEST_CASE("text stays text in content, attributes, titles and pictures") {
  const std::string text = "<b a=\"1\">&", escaped = "&lt;b a=&quot;1&quot;&gt;&amp;";
  CHECK(element("p", {{"title", text}}, text).markup() == "<p title=\"" + escaped + "\">" + escaped + "</p>");
  const std::vector<std::vector<std::string>> rows{{text}, {text}};
  const std::string page =
      html_page(text, html_table(rows) + svg(9, 9, text, svg_rect({}, "red", text) + svg_text({}, text)));
  CHECK_THAT(page, has("<title>" + escaped + "</title>") && !has("<b a"));
}

TEST_CASE("only columns of numbers are set flush right") {
  const std::vector<std::vector<std::string>> rows{{"gain", "flags"}, {"-3%", "--n 64"}, {"", "--k 8"}};
  CHECK_THAT(html_table(rows).markup(), has("<td class=\"number\">-3%</td><td>--n 64</td>"));
}
