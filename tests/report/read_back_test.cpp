#include <random>

#include "common/random_requests.hpp"
#include "input/tilings/samples.hpp"
#include "support/catch.hpp"
#include "tilingcalc/core/json.hpp"
#include "tilingcalc/op/matmul.hpp"
#include "tilingcalc/report/formats.hpp"
#include "tilingcalc/report/sweep/layout.hpp"

using namespace tilingcalc;

namespace {

// Another value of the same kind, so that a value which is always 0 or off cannot pass by being the default.
Value scrambled(const Value& value, std::mt19937& random) {
  switch (value.kind()) {
    case Value::Kind::boolean: return random() % 2 == 0;
    case Value::Kind::integer: return 1 + random() % 2000;
    case Value::Kind::real: return static_cast<double>(1 + random() % 1000000) / 1000;
    default: return {};
  }
}

// No request that makes sense has them all.
Request request_with_every_key() {
  Request request;
  for (const Key key : kKeys) {
    if (!is_echoed(key)) continue;
    const KeyInfo& info = info_of(key);
    request.parse(key, info.kind == KeyKind::choice   ? info.choices().values.back().name
                       : info.kind == KeyKind::dtype  ? "int8"
                       : info.kind == KeyKind::layout ? "1x2x3x4x5"
                                                      : "1");
  }
  return request;
}

std::vector<Record> varied_records() {
  tools::RandomRequests requests(21);
  std::mt19937 random(21);
  std::vector<Record> records(60);
  for (Record& record : records) {
    record = run_matmul(requests.next());
    for (const Column& column : record_columns()) {
      const Value other = column.part > RecordPart::request ? scrambled(column.get(record), random) : Value();
      if (!other.is_null()) column.set(record, other);
    }
  }
  records[0].tiling_key = 10000000000000000021U;
  records[1].extras = parse_json(R"({"layer": "=up", "time_us": "3", "tiling_fields": {"in": {"rows": "3"}}})", "");
  records[2].known.erase(Field::dbL0C);
  records[3].request = request_with_every_key().parse(Key::soc, records[3].soc);
  records[6].measured = {12.5, 3, 13.25};
  records[7].piece_time_us = 2.5;
  records[4].workspace_sizes = {1, 2, 3};
  column_at("estimate.typical_error")->set(records[5], 0.08);
  records.push_back({.op = "Mine", .status = Status::invalid, .findings = {{"input", Severity::error, "m: 'x, y'"}}});
  records.back().notes = {"one", "\"two\"; three"};
  return records;
}

// A flat row words findings as text, in which the ways out are part of the message.
std::string shown(const Column& column, const Record& record, bool is_flat) {
  return to_json(is_flat && column.cell ? column.cell(record) : column.get(record));
}

}  // namespace

TEST_CASE("every value of a record is read back from every format") {
  const std::vector<Record> records = varied_records();
  const std::string format = GENERATE("json", "jsonl", "csv");
  const std::vector<Case> entries = test::entries_in(render_records(records, format));
  REQUIRE(entries.size() == records.size());
  for (const Column& column : record_columns()) {
    INFO(format << " " << column.path);
    CHECK(std::ranges::any_of(records, [&](const Record& record) { return !column.get(record).is_null(); }));
    for (size_t i = 0; i < records.size(); ++i)
      CHECK(shown(column, entries[i].record, format == "csv") == shown(column, records[i], format == "csv"));
  }
  for (size_t i = 0; i < records.size(); ++i) {
    INFO(format << " record " << i);
    CHECK(entries[i].notes.empty());
    CHECK(entries[i].tiler == kTilerRevision);
    CHECK(render_records({&entries[i].record, 1}, format) == render_records({&records[i], 1}, format));
  }
}

TEST_CASE("a name that --fields writes means the same value to the readers") {
  const std::vector<Record> records = varied_records();
  const auto found = std::ranges::find(records, Status::ok, &Record::status);
  REQUIRE(found != records.end());
  const std::string format = GENERATE("json", "jsonl", "csv");
  for (const Column& column : record_columns()) {
    if (column.part != RecordPart::answer) continue;
    for (const std::string& name : {column.path, std::string(column.last_name())}) {
      // These two are everyday words, which stay the user's.
      if (name == "system" || name == "operator") continue;
      INFO(format << " " << name);
      const RowFormat rows = row_format({.format = format, .fields = {"m", "n", "status", name}}, {&*found, 1});
      CHECK(to_json(column.get(test::entries_in(rows.whole({&*found, 1})).at(0).record)) ==
            to_json(column.get(*found)));
    }
  }
}

TEST_CASE("a short name beside its whole path, or with other text in it, is the user's own") {
  const Case beside = test::entries_in("m,time_us,estimate.time_us\n1,7,3\n").at(0);
  CHECK(column_at(kTimePath)->get(beside.record).as_real() == 3);
  CHECK(to_json(beside.record.extras) == R"({"time_us":"7"})");
  CHECK(!test::entries_in(R"({"status": "failed", "estimate": null, "time_us": 7})").at(0).record.estimate);

  const Case other = test::entries_in("m,baseM,bound,operator\n1,16,memory,7\n").at(0);
  CHECK((other.error.empty() && !other.record.estimate && !other.record.workspace_parts));
  CHECK(to_json(other.record.extras) == R"({"bound":"memory","operator":"7"})");
}
