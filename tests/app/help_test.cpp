// The help, the manual page and bash completion.

#include "app/expect.hpp"
#include "tilingcalc/core/request_keys.hpp"

using namespace tilingcalc;
using namespace tilingcalc::test;

namespace {

std::vector<std::string> words_printed_by(const std::string& script) {
  const std::string printed = shell("echo $(" + script + ")").out;
  const std::vector<std::string_view> words = split(trim(printed), ' ');
  return {words.begin(), words.end()};
}

// What bash offers for the last of these words.
std::string completion_of(const std::string& words) {
  return "source <(tilingcalc completion); COMP_WORDS=(tilingcalc " + words +
         "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _tilingcalc; echo \"${COMPREPLY[*]}\"";
}

std::vector<std::string> command_names() {
  std::vector<std::string> names =
      words_printed_by(R"(tilingcalc --help | sed -n '/^Commands/,/^$/s/^  \([a-z]*\) .*/\1/p')");
  REQUIRE(std::ranges::count(names, "matmul") == 1);
  return names;
}

}  // namespace

TEST_CASE("every command's help fits a screen, with its examples", "[help]") {
  CHECK(std::ranges::count(shell("tilingcalc --help").out, '\n') <= 45);
  for (const std::string& command : command_names()) {
    const Outcome help = shell("tilingcalc " + command + " --help");
    CAPTURE(help.out);
    CHECK(help.status == 0);
    // A line that is wider than a screen of 120 columns counts as the two that it takes.
    size_t rows = 0;
    for (const std::string_view line : split(trim(help.out), '\n')) rows += line.size() > 120 ? 2 : 1;
    CHECK(rows <= 45);
    CHECK_THAT(help.out.substr(help.out.find("\nExamples:\n")), has("tilingcalc " + command));
  }
  CHECK_THAT(shell("tilingcalc diff --help").out,
             has("\n  --max-slowdown PERCENT") && has("--help-all") && !has("--base-k"));
  CHECK(shell("tilingcalc diff -h").out == shell("tilingcalc help diff").out);
  CHECK_THAT(shell("tilingcalc --version").out, has("tiler revision"));
}

TEST_CASE("--help-all and the manual page have every flag that completion offers", "[help]") {
  const std::string manual = shell(R"(tilingcalc manual | sed 's/\\-/-/g; s/\\f./ /g; s/,/ /g')").out;
  CHECK_THAT(manual, has(".TH TILINGCALC 1"));
  for (const std::string& command : command_names()) {
    const std::string help = shell("tilingcalc " + command + " --help-all | tr ',\\n' '  '").out;
    for (const std::string& flag : words_printed_by(completion_of(command + " -"))) {
      if (flag.starts_with("--help")) continue;
      CAPTURE(command, flag);
      CHECK(help.find(" " + flag + " ") != std::string::npos);
      CHECK(manual.find(" " + flag + " ") != std::string::npos);
    }
  }
}

TEST_CASE("the request keys are described once", "[help]") {
  const std::string everything = shell("tilingcalc --help-all").out,
                    of_matmul = shell("tilingcalc matmul --help-all").out;
  for (const Key key : kKeys) CHECK_THAT(of_matmul, has(std::string(info_of(key).help)));
  const std::string_view rare = info_of(Key::max_base_k).help;
  REQUIRE(everything.find(rare) != std::string::npos);
  CHECK(everything.find(rare) == everything.rfind(rare));
}

TEST_CASE("bash completes commands, flags and values", "[help]") {
  const auto complete = [](const std::string& words) { return shell(completion_of(words)).out; };
  CHECK(complete("mat") == "matmul\n");
  CHECK(complete("matmul --trav") == "--traverse\n");
  CHECK(complete("matmul --mode ''") == "cube mix\n");
  CHECK(complete("matmul --soc ascend910b4") == "ascend910b4 ascend910b4-1\n");
  CHECK(complete("soc -o y") == "yaml\n");
}

TEST_CASE("check's help promises no chip and no type by default", "[help]") {
  CHECK_THAT(shell("tilingcalc check --help").out, !has("default ascend910b") && !has("default float16"));
}
