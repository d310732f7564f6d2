// Names and chip figures that are meant to do harm.

#include <fmt/core.h>

#include "app/expect.hpp"

using namespace tilingcalc;
using namespace tilingcalc::test;

namespace {

// As JSON and YAML escape it.
const std::string kName = R"(=1+1 <script>|*/\"\u001b[2J\nint x;\\)";

void expect_text(const Outcome& outcome, const std::string& format) {
  CHECK(outcome.status <= 1);
  CHECK_THAT(outcome.out, has("1+1"));
  CHECK_THAT(outcome.err, !has("\x1b"));
  // A CSV keeps every byte inside quotes, so that it reads back.
  if (format == "csv") {
    CHECK_THAT(outcome.out, has("\"'=1+1 <script>|*/\"\"\x1b") && !has(",=1") && !has("\"=1"));
    return;
  }
  CHECK_THAT(outcome.out, !has("\x1b"));
  if (format != "html") CHECK_THAT(outcome.out, !has("\nint x"));
  if (format == "cpp") CHECK_THAT(outcome.out, !has("\\\n"));
  if (format == "html" || format == "markdown") CHECK_THAT(outcome.out, !has("<script"));
  if (format == "markdown") CHECK_THAT(outcome.out, has("\\|\\*/"));
}

}  // namespace

TEST_CASE("a chip's name and a row's name stay text in every output") {
  const Scratch scratch;
  scratch.write("chip.yaml", "extends: 910b3\nname: \"" + kName + "\"\n");
  scratch.write("rows.jsonl",
                R"({"m": 64, "n": 64, "k": 64, "calls": 2, "measured_us": 99, "name": ")" + kName + "\"}\n");
  const std::string shape = " --m 64 --n 64 --k 64 --platform chip.yaml";
  scratch.run("tilingcalc matmul --json" + shape + " > one.json; tilingcalc sweep rows.jsonl --json > other.json");
  for (const auto& [command, formats] : {std::pair{"matmul" + shape, "table json csv cpp"},
                                         {"explain" + shape, "table json html cpp"},
                                         {"check one.json", "table json csv cpp"},
                                         {"sweep rows.jsonl", "table json csv html markdown cpp"},
                                         {"diff one.json other.json", "table json markdown"},
                                         {"soc --platform chip.yaml", "table json csv yaml"}}) {
    for (const std::string_view format : split(formats, ' ')) {
      CAPTURE(command, format);
      expect_text(scratch.run(fmt::format("tilingcalc {} -o {}", command, format)), std::string(format));
    }
  }
}

TEST_CASE("a profile with a zero, tiny or enormous figure gives a legal tiling or a reason") {
  const Scratch scratch;
  const Value chip = parse_json(scratch.run("tilingcalc soc 910b3 --json").out, "profile");
  std::string script;
  int profiles = 0;
  const auto try_extremes = [&](const std::string& key) {
    for (const char* figure : {"0", "1", "1024", "65536", "1000000", "268435456", "9223372036854775807"}) {
      script += fmt::format("try '{}: {}'\n", key, figure);
      ++profiles;
    }
  };
  for (size_t i = 0; i < chip.keys().size(); ++i) {
    if (chip.items()[i].kind() == Value::Kind::integer) try_extremes(chip.keys()[i]);
  }
  for (const std::string& key : chip.find("timing")->keys()) try_extremes("timing." + key);
  const Outcome outcome = scratch.run(R"(try() {
    printf 'extends: 910b3\n%s\n' "$1" > chip.yaml
    tilingcalc matmul --m 300 --n 5000 --k 700 --bias --platform chip.yaml --json > out.json 2> err.txt
    case $? in
      0) tilingcalc check out.json --platform chip.yaml --strict > /dev/null && echo tiled || echo "illegal with $1" ;;
      1) grep -q 'error \[' err.txt && echo refused || echo "no reason with $1" ;;
      2) grep -q 'chip.yaml:2: ' err.txt && echo refused || echo "no place with $1" ;;
      *) echo "crashed with $1" ;;
    esac
  }
)" + script);
  const std::vector<std::string_view> lines = split(outcome.out, '\n');
  CHECK_THAT(outcome.out, !has(" with "));
  CHECK(std::ranges::count(lines, "tiled") > profiles / 3);
  CHECK(std::ranges::count(lines, "tiled") + std::ranges::count(lines, "refused") == profiles);
}
