#include "tilingcalc/core/json.hpp"

#include <sstream>

#include "support/catch.hpp"

using namespace tilingcalc;

TEST_CASE("JSON keeps key order and 64-bit integers") {
  const std::string text = R"({"z":10000000000000000021,"a":[-9223372036854775808,1.5,true,null,"x"]})";
  CHECK(to_json(parse_json(text, "f")) == text);
}

TEST_CASE("a byte-order mark, CRLF and comments change nothing") {
  CHECK(parse_json("\xEF\xBB\xBF{\r\n // why\r\n \"m\": 1}\r\n", "f") == parse_json(R"({"m":1})", "f"));
}

TEST_CASE("bad JSON is refused with its line") {
  CHECK_THROWS_WITH(parse_json("{\n\"m\": 1,\n}", "f"), has("f:3: not valid JSON"));
  CHECK_THROWS_WITH(parse_json("{\"m\": 1,\n\"m\": 2}", "f"), has("f:2: key 'm' is repeated"));
  CHECK_THROWS_WITH(parse_json(std::string("{}\0{", 4), "f"), has("NUL"));
  CHECK_THROWS_WITH(parse_json(std::string(100000, '['), "f"), has("nested more than 64 deep"));
  CHECK_THROWS_WITH(parse_json("", "f"), has("not valid JSON"));
}

TEST_CASE("records stream from a list or from lines, each with its line") {
  const auto text = GENERATE("[{\"m\":1},\n{\"m\":2}]", "{\"m\":1}\n{\"m\":2}\n\n// end\n");
  std::istringstream input(text);
  std::vector<std::pair<int64_t, int>> seen;
  for_each_json(input, "f",
                [&](const Value& record) { seen.emplace_back(record.find("M")->as_integer(), record.line()); });
  CHECK(seen == std::vector<std::pair<int64_t, int>>{{1, 1}, {2, 2}});
}
