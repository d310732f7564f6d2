#include <algorithm>
#include <filesystem>
#include <sstream>

#include "support/catch.hpp"
#include "support/shell.hpp"

TEST_CASE("a room of lib/matmul includes only itself and the rooms before it") {
  const std::vector<std::string> rooms{"problem", "rules", "model", "replay", "choose", "review", "fit"};
  const std::string include = "#include \"tilingcalc/matmul/";
  const std::filesystem::path root = tilingcalc::test::source_path("lib/matmul");
  int includes = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
    if (!entry.is_regular_file() || entry.path().filename() == "CMakeLists.txt") continue;
    INFO(entry.path());
    const auto own = std::ranges::find(rooms, entry.path().lexically_relative(root).begin()->string());
    REQUIRE(own != rooms.end());
    std::istringstream text(tilingcalc::test::file_text(entry.path()));
    for (std::string line; std::getline(text, line);) {
      if (!line.starts_with(include)) continue;
      INFO(line);
      const std::string used = line.substr(include.size(), line.find('/', include.size()) - include.size());
      CHECK(std::ranges::find(rooms, used) <= own);
      ++includes;
    }
  }
  CHECK(includes > 0);
}
