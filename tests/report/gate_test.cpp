// A gate never passes what it did not compare, whatever a sweep was asked to print.
#include <tuple>

#include "support/catch.hpp"
#include "support/text_file.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/op/matmul.hpp"
#include "tilingcalc/report/diff/output.hpp"
#include "tilingcalc/report/sweep/layout.hpp"

using namespace tilingcalc;

namespace {

// Three cores make the second request slower. The request is then put back, so that the rows pair under any fields.
std::vector<Record> swept_records(bool is_slower) {
  std::vector<Record> records;
  for (const std::string shape : {"m=2048 n=1024 k=512", "m=4096 n=4096 k=1024 dtype=int8"}) {
    const Record usual = run_matmul(parse_request(shape + " soc=910b3"));
    records.push_back(is_slower && !records.empty() ? run_matmul(parse_request(shape + " soc=910b3 cores=3")) : usual);
    records.back().request = usual.request;
    records.back().extras.add("layer", "layer " + std::to_string(records.size()));
  }
  return records;
}

std::string swept_text(const std::vector<Record>& records, const std::string& format, const std::string& fields) {
  SweepLayout layout{.format = format};
  for (const std::string_view name : split(fields, ',')) {
    if (!name.empty()) layout.fields.emplace_back(name);
  }
  return row_format(layout, records).whole(records);
}

struct Gated {
  int status = 0;
  std::string text;
};

Gated gated(const std::string& before, const std::string& after, std::vector<std::string> ignored = {}) try {
  test::TextFile old_stream(before), new_stream(after);
  const Diff diff({old_stream, "old"}, {new_stream, "new"}, {.ignored = std::move(ignored), .max_slowdown = 5});
  Gated result{diff.summary().fails() ? 1 : 0};
  write_diff(diff, "table", {}, [&](std::string_view text) { result.text += text; });
  return result;
} catch (const InputError& error) {
  return {2, error.what()};
}

// Every group, and every single value of an answer.
std::vector<std::string> field_choices() {
  std::vector<std::string> names{"request", "resolved", "status", "soc", "layer", "findings", "notes", "schema,tiler"};
  for (const Column& column : record_columns()) {
    if (column.part != RecordPart::answer) continue;
    for (const std::string_view name : {column.first_name(), column.last_name()}) {
      if (std::ranges::count(names, name) == 0) names.emplace_back(name);
    }
  }
  return names;
}

}  // namespace

TEST_CASE("whatever a sweep writes with a time in it can be gated", "[gate]") {
  const std::vector<Record> usual = swept_records(false), slower = swept_records(true);
  std::vector<std::string> choices{"", "time_us", "m,n,k,estimate", "m,n,k,estimate.time_us",
                                   "m,n,k,status,baseN,time_us"};
  for (const std::string& name : field_choices())
    choices.insert(choices.end(), {name + ",time_us", "m,n,k,time_us," + name});
  for (const std::string format : {"csv", "json", "jsonl"}) {
    for (const std::string& fields : choices) {
      const std::string before = swept_text(usual, format, fields), after = swept_text(slower, format, fields);
      const Gated worse = gated(before, after), same = gated(before, before);
      CAPTURE(format, fields, worse.text, same.text);
      CHECK(worse.status == 1);
      CHECK_THAT(worse.text, has("1 same, 1 changed, 0 removed, 0 added; 1 regressed") && !has("not compared "));
      CHECK(same.status == 0);
      CHECK(gated(after, before).status == 0);
    }
  }
}

TEST_CASE("no choice of fields without a time lets a slowdown through", "[gate]") {
  const std::vector<Record> usual = swept_records(false), slower = swept_records(true);
  for (const std::string format : {"csv", "json", "jsonl"}) {
    for (const std::string& name : field_choices()) {
      for (const std::string& fields : {"m,n,k," + name, "soc,m,n,k,dtype,status," + name}) {
        const Gated result = gated(swept_text(usual, format, fields), swept_text(slower, format, fields));
        CAPTURE(format, fields, result.text);
        CHECK(result.status != 0);
      }
    }
  }
}

TEST_CASE("a gate refuses a file that is cut at any byte of its last row", "[gate]") {
  const std::vector<Record> records = swept_records(false);
  for (const std::string format : {"csv", "json", "jsonl"}) {
    for (const std::string fields : {"", "m,n,k,estimate", "m,n,k,time_us", "time_us,kernel,m,n,k"}) {
      const std::string whole = swept_text(records, format, fields);
      const size_t row = whole.rfind('\n', whole.size() - (format == "json" ? 4 : 2)) + 1;
      for (size_t size = row + 1; size < whole.size() - 1; ++size) {
        const Gated result = gated("m,n,k,time_us\n8,8,8,1\n", whole.substr(0, size));
        CAPTURE(format, fields, size, result.text);
        REQUIRE(result.status == 2);
        REQUIRE_THAT(result.text,
                     has("cut short") && (has("new:3") || (format == "jsonl" ? has("new:2") : has("new:4"))));
      }
      CHECK(gated(whole.substr(0, whole.size() - 3), whole).status == 2);
    }
  }
}

TEST_CASE("a last line without its end passes where no cut can hide in it", "[gate]") {
  const std::string table = "m,n,k,time_us,notes\n8,8,8,3,";
  CHECK(gated(table + "\n", table).status == 0);
  CHECK_THAT(gated("m,n,k,time_us\n8,8,8,12\n", "m,n,k,time_us\n8,8,8,12").text, has("if it is whole, add one"));
}

TEST_CASE("a pair without a time fails the gate, with the reason", "[gate]") {
  const std::string header = "m,n,k,status,baseN,time_us\n", timed = header + "64,64,64,ok,,3\n",
                    untimed = header + "64,64,64,ok,,\n", guessed = header + "64,64,64,ok,64,\n",
                    unreadable = "m,n,k,time_us\n64,64,64,n/a\n";
  for (const auto& [before, after, reason] : {std::tuple{timed, untimed, "the new result has no time"},
                                              {untimed, timed, "the old result has no time"},
                                              {untimed, untimed, "neither result has a time"},
                                              {unreadable, unreadable, "neither result has a time"},
                                              {guessed, guessed, "too few fields"},
                                              {header + "64,64,64,ok,,0\n", timed, "the old result has no time"},
                                              {"time_us\n3\n4\n", "time_us\n3\n", "1 removed, 0 added; 1 regressed"},
                                              {timed, header, "nothing was compared"},
                                              {header, timed, "nothing was compared"},
                                              {timed, header + "32,64,64,ok,,3\n", "nothing was compared"}}) {
    const Gated result = gated(before, after);
    CAPTURE(before, after);
    CHECK(result.status == 1);
    CHECK_THAT(result.text, has(reason));
  }
  CHECK(gated(timed, header + "64,64,64,ok,,9\n", {"estimate"}).status == 1);
  CHECK(gated(header + "64,64,64,failed,,\n", header + "64,64,64,failed,,\n").status == 0);
  CHECK_THAT(gated("m;n;k;time_us\n8;8;8;2,5\n", "m;n;k;time_us\n8;8;8;3,75\n").text, has("+50.0%"));
}

TEST_CASE("a value that the new file has lost fails the gate, and a column that it never had does not", "[gate]") {
  const std::string start = "soc,dtype,m,n,k,time_us", header = start + ",baseK,block_dim,measured_us\n",
                    row = "910b3,fp16,64,64,64,3", whole = header + row + ",64,1,4\n";
  for (const char* cells : {",,1,4\n", ",64,,4\n", ",64,1,\n"}) {
    const std::string lacking = header + row + cells;
    const Gated result = gated(whole, lacking);
    CAPTURE(cells, result.text);
    CHECK(result.status == 1);
    CHECK_THAT(result.text, has("-> (none)") && has("lost a value"));
    CHECK(gated(lacking, lacking).status == 0);
    CHECK(gated(lacking, whole).status == 0);
    CHECK(gated(whole, lacking, {"baseK", "block_dim", "measured_us"}).status == 0);
  }
  CHECK(gated(whole, start + "\n" + row + "\n").status == 0);
}
