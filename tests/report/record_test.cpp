#include "support/catch.hpp"
#include "tilingcalc/core/json.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/op/matmul.hpp"
#include "tilingcalc/report/formats.hpp"

using namespace tilingcalc;

namespace {

std::string rendered(const Record& record, std::string_view format) { return render_records({&record, 1}, format); }

}  // namespace

TEST_CASE("the released keys of a record keep their order") {
  const Value record = parse_json(rendered(run_matmul(parse_request("m=64 n=64 k=64")), "json"), "output");
  CHECK(
      join(record.keys(), " ") ==
      "schema tiler op soc request resolved status tiling_key kernel block_dim workspace_sizes workspace_parts tiling "
      "buffer_use estimate conventional measured_tiling piece_time_us findings notes");
}

TEST_CASE("a key beyond int64 is printed exactly in every format") {
  const Record record{.op = "Custom", .tiling_key = 10000000000000000021U};
  for (const char* format : {"table", "json", "jsonl", "csv"})
    CHECK_THAT(rendered(record, format), has("10000000000000000021"));
}

TEST_CASE("users' names stay text") {
  Record record{.op = "=1+1", .soc = "a\"b,\x1b[2J\xff"};
  record.extras.add("@name", "-2+3");
  record.extras.add("number", "-2");
  CHECK_THAT(rendered(record, "csv"), has(",'=1+1,") && has("\"a\"\"b,") && has(",'@name,") && has(",'-2+3,-2\n"));
  CHECK_THAT(rendered(record, "table"), !has("\x1b") && has("\\x1b[2J"));
  CHECK(parse_json(rendered(record, "json"), "output").find("op")->as_text() == "=1+1");
}

TEST_CASE("a field that is not known prints as unknown, not as zero") {
  Record record = run_matmul(parse_request("m=64 n=64 k=64"));
  record.known.erase(Field::dbL0C);
  CHECK_THAT(rendered(record, "jsonl"), has("\"dbL0C\":null"));
  CHECK_THAT(rendered(record, "table"), has("dbL0C ?"));
  CHECK_THROWS_WITH(rendered(record, "bin"), has("all of its fields"));
}

TEST_CASE("runners-up are nested in JSON and are rows in CSV") {
  const Record record = run_matmul(parse_request("m=1024 n=1024 k=1024"), {.top = 3});
  REQUIRE(record.runners_up.size() == 2);
  CHECK(parse_json(rendered(record, "json"), "output").find("runners_up")->items().size() == 2);
  const std::string csv = rendered(record, "csv");
  CHECK(split(csv, '\n').size() == 5);
  CHECK(csv.ends_with(",3\n"));
  CHECK_THAT(rendered(record, "table"), has("Runners-up"));
}
