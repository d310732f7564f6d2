#include <sys/mman.h>
#include <unistd.h>

#include <cmath>
#include <csignal>

#include "support/catch.hpp"
#include "support/shell.hpp"
#include "tilingcalc/core/columns.hpp"
#include "tilingcalc/core/json.hpp"
#include "tilingcalc/op/matmul.hpp"
#include "tilingcalc/platform/catalogue.hpp"
#include "tilingcalc/platform/settings.hpp"
#include "tilingcalc/runner/find_tilings.hpp"
#include "tilingcalc/runner/job.hpp"
#include "tilingcalc/runner/process.hpp"
#include "tilingcalc/runner/sources.hpp"

using namespace tilingcalc;

namespace {

TilingCall call_for(const char* settings) {
  TilingCall call{parse_request(settings)};
  call.answer = solve(call.problem.emplace(to_problem(call.request, find_profile("ascend910b"))));
  return call;
}

Tiling answer_of(const TilingCall& call) { return call.answer.best.value_or(Candidate{}).tiling; }

}  // namespace

TEST_CASE("a process's end is told apart") {
  CHECK(run_process({"sh", "-c", "exit 3"}).number == 3);
  const Ending killed = run_process({"sh", "-c", "kill -TERM $$"}, {Seconds(60)});
  CHECK(killed.kind == Ending::Kind::signalled);
  CHECK(killed.number == SIGTERM);
  CHECK(run_process({"sleep", "60"}, {Seconds(0.01)}).kind == Ending::Kind::timed_out);
  if (tilingcalc::test::spawn_reports_errors())
    CHECK_THROWS_WITH(run_process({"no such program"}), has("cannot start 'no such program'"));
}

TEST_CASE("a job arrives as it was sent, and a damaged one not at all") {
  const Job job{.built = {"x.so"},
                .chip = parse_json(R"({"a": [null, true, -5, 10000000000000000021, 0.5, "text", {}, []]})", "test"),
                .op = OpDescription{"Op",
                                    {{}, {plain_tensor("x", Dtype::int4, {2, 3})}},
                                    {},
                                    {{"bits", std::vector<bool>{true, false}},
                                     {"reals", std::vector<float>{0.1F, -HUGE_VALF}},
                                     {"least", INT64_MIN},
                                     {"none", std::vector<std::string>()},
                                     {"text", std::string("\xff\0", 2)}}},
                .options = parse_request("cores=3 mode=mix layout_a=1x2x3x4x5")};
  const int file = memfd_create("test", 0);
  write_message(file, job);
  const Job read = read_job(file).value_or(Job{});
  CHECK((read.chip == job.chip && read.op == job.op && read.options == job.options));
  CHECK_FALSE(read_reply(file));
  for (off_t size = lseek(file, 0, SEEK_END) - 1; size >= 0; size -= 7) {
    REQUIRE(ftruncate(file, size) == 0);
    REQUIRE_FALSE(read_job(file));
  }
  close(file);
}

TEST_CASE("a reply brings every value of its record") {
  Record record = run_matmul(parse_request("m=1024 n=1024 k=1024"), {.top = 2});
  record.findings = {{"l1", Severity::warning, "a | b", {{{"base_m", "16"}, {"trans_a", "1"}}, {{"depthA1", "8"}}}}};
  record.notes = {"one | two"};
  record.known.erase(Field::dbL0C);
  record.extras.add("who", "me");
  const int file = memfd_create("test", 0);
  write_message(file, Reply{.record = record});
  const Record read = read_reply(file).value_or(Reply{}).record;
  close(file);
  REQUIRE(read.runners_up.size() == 1);
  CHECK((read.extras == record.extras));
  for (const Column& column : record_columns()) {
    INFO(column.path);
    CHECK(to_json(column.get(read)) == to_json(column.get(record)));
    CHECK(to_json(column.get(read.runners_up[0])) == to_json(column.get(record.runners_up[0])));
  }
}

TEST_CASE("the child is given exactly the chip that was asked for") {
  for (const ProfilePtr& chip : built_in_profiles()) {
    Profile sent;
    apply_settings(sent, settings_of(*chip), "test");
    CHECK((sent == *chip));
  }
}

TEST_CASE("a folder gives its host sources, each once") {
  const test::Scratch scratch;
  for (const char* name : {"op/op_host/b.cpp", "op/op_host/arch35/a.cc", "op/op_host/b.h", "op/op_host/op_api/api.cpp",
                           "op/op_host/._b.cpp", "op/op_kernel/kernel.cpp", "empty/notes.txt"}) {
    scratch.write(name, "");
  }
  const auto source_files = [](const std::vector<std::string>& paths) {
    return choose_sources({paths}, std::array{std::string("arch35")}).taken;
  };
  CHECK(source_files({scratch.path("op"), scratch.path("op/op_host/../op_host/b.cpp")}) ==
        std::vector<std::filesystem::path>{scratch.path("op/op_host/b.cpp"), scratch.path("op/op_host/arch35/a.cc")});
  CHECK_THROWS_WITH(source_files({scratch.path("empty")}), has("no .cpp"));
  CHECK_THROWS_WITH(source_files({scratch.path("gone.cpp")}), has("no such file"));
}

TEST_CASE("a plain struct's tilings are found at any offset, edited or not, and paired with their calls") {
  const std::vector calls{call_for("m=512 n=1024 k=256"), call_for("m=64 n=64 k=4096"), call_for("m=7 n=9 k=11")};
  Tiling edited = answer_of(calls[0]);
  for (const Field field : {Field::baseM, Field::baseN, Field::baseK, Field::stepKa, Field::depthA1, Field::M}) {
    edited[field] += 16;
  }
  std::string ones;
  for (int i = 0; i < 80; ++i) ones += std::string("\1\0\0\0", 4);
  const std::vector<FoundTiling> cubes =
      find_tilings("ab" + to_bytes(answer_of(calls[1])) + ones + to_bytes(edited), {}, calls);
  REQUIRE(cubes.size() == 2);
  CHECK(cubes[0].place.offset == 2);
  CHECK(cubes[0].call == &calls[1]);
  CHECK(cubes[1].place.offset == 522);
  CHECK(cubes[1].call == calls.data());
}
