// Holds this build to each release in testdata/releases: scripts/record-release says what is kept there.
#include <fmt/core.h>

#include <filesystem>

#include "app/expect.hpp"

using namespace tilingcalc;
using namespace tilingcalc::test;

namespace {

namespace fs = std::filesystem;

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> entries(fs::directory_iterator(folder), {});
  REQUIRE_FALSE(entries.empty());
  return entries;
}

std::vector<fs::path> releases() { return entries_of(source_path("testdata/releases")); }

// The releases' files or folders of this name. An older release may have none, or none that a later one does not cover.
std::vector<fs::path> kept(const char* name) {
  std::vector<fs::path> paths;
  for (const fs::path& release : releases()) {
    if (fs::exists(release / name)) paths.push_back(release / name);
  }
  REQUIRE_FALSE(paths.empty());
  return paths;
}

// A folder in which this build is installed, once, under prefix/.
const Scratch& installed() {
  static const Scratch scratch;
  static const Outcome outcome = scratch.run(fmt::format("cmake --install '{}' --prefix prefix", build_path("")));
  INFO(outcome.err);
  REQUIRE(outcome.status == 0);
  return scratch;
}

std::vector<Value> records_in(const std::string& json_lines) {
  std::vector<Value> records;
  for (const std::string_view line : split(json_lines, '\n')) {
    if (!line.empty()) records.push_back(parse_json(line, "record"));
  }
  return records;
}

// Every value under `stored` is under `now` too, which may have more.
void expect_kept(const Value& stored, const Value* now, const std::string& path) {
  if (stored.kind() == Value::Kind::null) return;
  CAPTURE(path);
  REQUIRE(now != nullptr);
  if (!stored.is_object()) {
    // A CSV has no types, so what it carries comes back as text.
    const bool is_text = now->kind() == Value::Kind::text && !stored.is_list();
    CHECK((is_text ? now->as_text() : to_json(*now)) == (is_text ? stored.as_text() : to_json(stored)));
    return;
  }
  for (size_t i = 0; i < stored.keys().size(); ++i) {
    const std::string& key = stored.keys()[i];
    expect_kept(stored.items()[i], now->find(key), fmt::format("{}.{}", path, key));
  }
}

bool is_printed(const fs::path& file) { return file.extension() == ".txt"; }

// The same results as JSON lines. The table and the C++ are those of `plain`, without its runner-up.
std::vector<Value> stored_records(fs::path file) {
  if (!is_printed(file)) return records_in(file_text(file.replace_extension(".jsonl")));
  const Value plain = records_in(file_text(file.replace_filename("plain.jsonl"))).at(0);
  Value best;
  for (size_t i = 0; i < plain.keys().size(); ++i) {
    if (plain.keys()[i] != "runners_up") best.add(plain.keys()[i], plain.items()[i]);
  }
  return {best};
}

// Each runner-up follows its record as a row of its own, with that record's request.
std::vector<Value> with_runners_up(const std::vector<Value>& records) {
  std::vector<Value> rows;
  for (const Value& record : records) {
    rows.push_back(record);
    const Value* runners_up = record.find("runners_up");
    for (size_t i = 0; runners_up != nullptr && i < runners_up->items().size(); ++i) {
      Value& row = rows.emplace_back(runners_up->items()[i]);
      for (const char* shared : {"soc", "request"}) row.add(shared, *record.find(shared));
    }
  }
  return rows;
}

void expect_opens(const std::string& command, const fs::path& file, const std::vector<Value>& stored,
                  std::vector<std::string> groups) {
  CAPTURE(command, file);
  const Outcome outcome = shell(fmt::format("tilingcalc {} '{}' -o jsonl", command, file.string()));
  CAPTURE(outcome.err);
  CHECK(outcome.status != 2);
  const std::vector<Value> now = records_in(outcome.out);
  REQUIRE(now.size() == stored.size());
  groups.insert(groups.end(), {"soc", "name", "layer"});
  for (size_t i = 0; i < stored.size(); ++i) {
    for (const std::string& group : groups) {
      if (const Value* values = stored[i].find(group)) expect_kept(*values, now[i].find(group), group);
    }
  }
}

}  // namespace

TEST_CASE("a release's results open whole in check and sweep") {
  for (const fs::path& release : releases()) {
    for (const fs::path& file : entries_of(release / "results")) {
      const std::vector<Value> records = stored_records(file), rows = with_runners_up(records);
      expect_opens("check", file, rows, {"request", "tiling", "tiling_fields", "tiling_data"});
      // A sweep chooses afresh, so only the requests are held to. In a CSV each runner-up is one.
      expect_opens("sweep", file, file.extension() == ".csv" ? rows : records, {"request"});
    }
  }
}

TEST_CASE("diff finds a release's results the same in every format") {
  for (const fs::path& release : releases()) {
    for (const fs::path& file : entries_of(release / "results")) {
      CAPTURE(file);
      const std::vector<Value> records = stored_records(file);
      std::string lines;
      for (const Value& record : records) lines += to_json(record) + "\n";
      const Scratch scratch;
      scratch.write("stored.jsonl", lines);
      for (const char* flags : {"", "--max-slowdown 0% --strict"}) {
        const Outcome outcome =
            scratch.run(fmt::format("tilingcalc diff stored.jsonl '{}' --json {}", file.string(), flags));
        CAPTURE(flags, outcome.out);
        CHECK(json_at(outcome, "summary.same") == std::to_string(with_runners_up(records).size()));
        CHECK(outcome.status == 0);
      }
    }
  }
}

TEST_CASE("a release's profiles open whole") {
  for (const fs::path& release : releases()) {
    for (const fs::path& file : entries_of(release / "profiles")) {
      CAPTURE(file);
      const std::string platform = fmt::format(" --platform '{}' ", file.string());
      const std::string printed = shell("tilingcalc soc -o " + file.extension().string().substr(1) + platform).out;
      // New keys come between the lines, and may put a comma after one.
      const std::string stored = file_text(file);
      size_t next = 0;
      for (const std::string_view line : split(stored, '\n')) {
        CAPTURE(line);
        next = printed.find(line, next);
        REQUIRE(next != std::string::npos);
      }
      CHECK(shell("tilingcalc matmul --m 256 --n 256 --k 256" + platform).status == 0);
      CHECK(shell("tilingcalc sweep --m 16,256 --n 256 --k 256" + platform).status == 0);
    }
  }
}

TEST_CASE("a release's op descriptions give the same requests") {
  for (const fs::path& folder : kept("descriptions")) {
    for (const fs::path& file : entries_of(folder)) {
      if (file.extension() == ".json") expect_opens("run --l2 cold", file, stored_records(file), {"request"});
    }
  }
}

TEST_CASE("a release's trial can be filled in, and its times still decide") {
  for (const fs::path& timings : kept("timings")) {
    const auto run = [&](const std::string& command) {
      const Outcome outcome = shell(fmt::format("cd '{}' && tilingcalc {}", timings.string(), command));
      CAPTURE(command, outcome.err);
      CHECK(outcome.status == 0);
      return outcome.out;
    };
    CHECK(run("fill manifest.csv kernel_details.csv") == file_text(timings / "times.csv"));
    CHECK(run("sweep manifest.csv --measured times.csv -o csv --fields m,n,k,baseM,baseN,baseK,median_us") ==
          file_text(timings / "fastest.csv"));
    CHECK_THAT(run("calibrate times.csv --soc 910b3"), has("timing:"));
  }
}

TEST_CASE("no flag, output key or documented header of a release has gone") {
  const Outcome recorded =
      installed().run(fmt::format("'{}' prefix now results flags keys headers", source_path("scripts/record-release")));
  INFO(recorded.err);
  REQUIRE(recorded.status == 0);
  for (const char* name : {"flags.txt", "keys.txt", "headers.txt"}) {
    for (const fs::path& list : kept(name)) {
      const Outcome gone = installed().run(fmt::format("LC_ALL=C comm -23 '{}' now/{}", list.string(), name));
      CHECK(gone.status == 0);
      CHECK(gone.out == "");  // NOLINT(readability-container-size-empty): a failure then shows what has gone
    }
  }
}

TEST_CASE("a program that follows a release's docs builds and prints the same") {
  for (const fs::path& consumer : kept("consumer")) {
    const Outcome outcome = installed().run(fmt::format(
        R"(cmake -S '{0}' -B {1} -DCMAKE_PREFIX_PATH="$PWD/prefix" >&2 && cmake --build {1} >&2 && {1}/consumer)",
        consumer.string(), consumer.parent_path().filename().string()));
    INFO(outcome.err);
    CHECK(outcome.out == file_text(consumer / "expected.txt"));
  }
}
