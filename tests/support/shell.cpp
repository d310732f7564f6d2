#include "support/shell.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace tilingcalc::test {

namespace fs = std::filesystem;

std::string source_path(const std::string& relative) { return SOURCE_DIR "/" + relative; }
std::string build_path(const std::string& relative) { return BINARY_DIR "/" + relative; }

std::string file_text(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot open " + path);
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

bool spawn_reports_errors() { return std::getenv("QEMU_LD_PREFIX") == nullptr; }

Scratch::Scratch() : folder_((fs::temp_directory_path() / "tilingcalc-test-XXXXXX").string()) {
  if (mkdtemp(folder_.data()) == nullptr) throw std::runtime_error("cannot create " + folder_);
  fs::create_directory(folder_ + "/work");
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

std::string Scratch::path(const std::string& name) const { return folder_ + "/work/" + name; }

std::string Scratch::write(const std::string& name, const std::string& content) const {
  fs::create_directories(fs::path(path(name)).parent_path());
  std::ofstream(path(name), std::ios::binary) << content;
  return path(name);
}

Outcome Scratch::run(const std::string& script) const {
  write("../script", script);
  const std::string command = fmt::format(
      "cd '{0}/work' && PATH='{1}':\"$PATH\" TESTDATA='{2}' XDG_CACHE_HOME='{0}/cache' "
      "bash ../script </dev/null >../out 2>../err",
      folder_, BINARY_DIR, source_path("testdata"));
  const int status = std::system(command.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, file_text(folder_ + "/out"), file_text(folder_ + "/err")};
}

Outcome shell(const std::string& script) { return Scratch().run(script); }

}  // namespace tilingcalc::test
