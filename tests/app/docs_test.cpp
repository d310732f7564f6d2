// Runs each `console` block of the docs. "$ " begins a command, which goes on after a line that ends in \ or |, and
// through a here-document. The other lines are its output: "..." skips any lines, and "text..." the rest of one.

#include <cctype>
#include <filesystem>
#include <set>
#include <span>

#include "app/expect.hpp"
#include "tilingcalc/core/text.hpp"

using namespace tilingcalc;
using namespace tilingcalc::test;

namespace {

using Lines = std::vector<std::string_view>;

struct Example {
  std::string script;
  Lines output;
};

std::vector<Example> examples_in(std::string_view page) {
  std::vector<Example> examples;
  bool in_block = false, continues = false, in_document = false;
  for (std::string_view line : split(page, '\n')) {
    if (line.starts_with("```")) {
      in_block = line == "```console";
      if (in_block) examples.emplace_back();
    } else if (in_block && (continues || in_document || line.starts_with("$ "))) {
      if (!continues && !in_document) line.remove_prefix(2);
      examples.back().script.append(line).append("\n");
      in_document =
          line != "EOF" &&
          (in_document || (line.find("<<") != std::string_view::npos && line.find("EOF") != std::string_view::npos));
      continues = line.ends_with('\\') || line.ends_with('|');
    } else if (in_block) {
      examples.back().output.push_back(line);
    }
  }
  return examples;
}

bool matches(std::span<const std::string_view> expected, std::span<const std::string_view> actual) {
  if (expected.empty()) return actual.empty();
  if (trim(expected[0]) == "...")
    return matches(expected.subspan(1), actual) || (!actual.empty() && matches(expected, actual.subspan(1)));
  if (actual.empty()) return false;
  const bool is_prefix =
      expected[0].ends_with("...") && actual[0].starts_with(expected[0].substr(0, expected[0].size() - 3));
  return (is_prefix || expected[0] == actual[0]) && matches(expected.subspan(1), actual.subspan(1));
}

std::vector<std::filesystem::path> pages() {
  std::vector<std::filesystem::path> found;
  for (const char* folder : {".", "docs"}) {
    for (const auto& entry : std::filesystem::directory_iterator(source_path(folder))) {
      if (entry.path().extension() == ".md") found.push_back(entry.path());
    }
  }
  return found;
}

// The anchors that a Markdown viewer gives to a page's headings.
std::set<std::string> anchors_in(std::string_view page) {
  std::set<std::string> anchors;
  for (const std::string_view line : split(page, '\n')) {
    if (!line.starts_with('#')) continue;
    std::string anchor;
    for (const unsigned char letter : trim(line.substr(line.find(' ') + 1))) {
      if (letter == ' ' || letter == '-') anchor += '-';
      if (std::isalnum(letter) != 0) anchor += static_cast<char>(std::tolower(letter));
    }
    anchors.insert(anchor);
  }
  return anchors;
}

}  // namespace

TEST_CASE("the docs' examples print what they show", "[docs]") {
  int count = 0;
  for (const std::filesystem::path& page : pages()) {
    const std::string text = file_text(page);
    const Scratch scratch;
    scratch.run(
        R"(cp -r "$TESTDATA"/. . && ln -s . testdata && mkdir scripts && ln -s "`command -v tilingcalc`" scripts/)");
    for (const Example& example : examples_in(text)) {
      const std::string printed = scratch.run("exec 2>&1\n" + example.script).out;
      Lines lines = split(printed, '\n');
      if (lines.back().empty()) lines.pop_back();
      INFO(page.filename().string() << "\n" << example.script << "printed:\n" << printed);
      CHECK(matches(example.output, lines));
      ++count;
    }
  }
  CHECK(count > 0);
}

TEST_CASE("the docs' links lead somewhere", "[docs]") {
  for (const std::filesystem::path& page : pages()) {
    const std::string text = file_text(page);
    for (size_t open = text.find("]("); open != std::string::npos; open = text.find("](", open + 1)) {
      const std::string link = text.substr(open + 2, text.find(')', open) - open - 2);
      if (link.find_first_of(": ") != std::string::npos) continue;
      INFO(page.filename().string() << " links to " << link);
      const size_t hash = link.find('#');
      const std::filesystem::path target = hash == 0 ? page : page.parent_path() / link.substr(0, hash);
      REQUIRE(std::filesystem::exists(target));
      if (hash != std::string::npos) CHECK(anchors_in(file_text(target)).contains(link.substr(hash + 1)));
    }
  }
}
