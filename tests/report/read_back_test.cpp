#include "common/random_requests.hpp"
#include "input/tilings/samples.hpp"
#include "support/catch.hpp"
#include "tilingcalc/core/json.hpp"
#include "tilingcalc/op/matmul.hpp"
#include "tilingcalc/report/formats.hpp"

using namespace tilingcalc;

TEST_CASE("what is printed as JSON or CSV is read back") {
  tools::RandomRequests requests(21);
  std::vector<Record> records;
  records.reserve(201);
  for (int i = 0; i < 200; ++i) records.push_back(run_matmul(requests.next()));
  records.push_back({.op = "Mine", .status = Status::invalid, .findings = {{"input", Severity::error, "m: 'x, y'"}}});
  records[0].tiling_key = 10000000000000000021U;
  records[1].extras = parse_json(R"({"layer": "=up", "tiling_fields": {"inner": {"rows": "3"}}})", "extras");
  records[2].known.erase(Field::dbL0C);

  const std::string format = GENERATE("json", "jsonl", "csv");
  const std::vector<TilingEntry> entries = test::entries_in(render_records(records, format));
  REQUIRE(entries.size() == records.size());
  for (size_t i = 0; i < records.size(); ++i) {
    INFO(format << " record " << i);
    Record read = entries[i].record;
    CHECK(!entries[i].unreadable);
    CHECK(entries[i].remarks.empty());
    CHECK(entries[i].tiler == kTilerRevision);
    if (records[i].estimate) {
      CHECK(entries[i].figures.find("estimate.time_us")->as_real() ==
            Approx(records[i].estimate->time_us).margin(0.001));
    }
    read.estimate = records[i].estimate;
    read.buffer_use = records[i].buffer_use;
    CHECK(render_records({&read, 1}, format) == render_records({&records[i], 1}, format));
  }
}
