// Running another program, without a shell. It reads nothing, and what it prints goes to our standard error.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace tilingcalc {

using Seconds = std::chrono::duration<double>;

// The descriptors under which a child finds ProcessOptions::shared_file and crash_file.
inline constexpr int kSharedDescriptor = 3, kCrashDescriptor = 4;

// Gives what an open file holds, or the first 256 MiB of that.
std::string text_in(int descriptor);

// A file without a name, for a child to write to.
class MemoryFile {
 public:
  MemoryFile();
  ~MemoryFile();
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;

  int descriptor() const { return descriptor_; }
  std::string text() const { return text_in(descriptor_); }

 private:
  int descriptor_;
};

struct ProcessOptions {
  // With a timeout, the child gets a process group of its own, all of which is ended with it.
  std::optional<Seconds> timeout;
  int shared_file = -1, crash_file = -1;
  // It takes what the child prints, in the place of our standard error.
  int output_file = -1;
};

struct Ending {
  enum class Kind : uint8_t { exited, signalled, timed_out };

  Kind kind = Kind::exited;
  int number = 0;  // the exit status or the signal

  bool is_success() const { return kind == Kind::exited && number == 0; }
};

// Looks for the program on PATH. Throws InputError when it cannot be started. Safe to call from several threads.
Ending run_process(const std::vector<std::string>& arguments, const ProcessOptions& options = {});

struct Printed {
  bool is_success = false;
  std::string text;
};
// Runs a program in the same way, and keeps what it prints.
Printed output_of(const std::vector<std::string>& arguments);

}  // namespace tilingcalc
