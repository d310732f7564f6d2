#include "support/catch.hpp"
#include "support/shell.hpp"
#include "tilingcalc/matmul/rules/rules.hpp"

TEST_CASE("the docs name every rule") {
  const std::string page = tilingcalc::test::file_text(tilingcalc::test::source_path("docs/rules.md"));
  for (const tilingcalc::Rule& rule : tilingcalc::tiling_rules()) {
    CAPTURE(rule.id);
    CHECK(page.find("`" + std::string(rule.id) + "`") != std::string::npos);
  }
}
