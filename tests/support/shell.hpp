// Running commands as a user would, in a scratch folder.
#pragma once

#include <string>

namespace tilingcalc::test {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

// Absolute paths of things in the checkout and in the build folder.
std::string source_path(const std::string& relative);
std::string build_path(const std::string& relative);

std::string file_text(const std::string& path);

// Under qemu-user, posix_spawn cannot tell its caller that the program was not found.
bool spawn_reports_errors();

// A folder that is removed with this object.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  std::string path(const std::string& name) const;
  // Returns the file's path.
  std::string write(const std::string& name, const std::string& content) const;
  // Runs bash in this folder, with the built `tilingcalc` on PATH and the checkout's testdata/ in $TESTDATA.
  Outcome run(const std::string& script) const;

 private:
  std::string folder_;
};

// Runs a script in a scratch folder of its own.
Outcome shell(const std::string& script);

}  // namespace tilingcalc::test
