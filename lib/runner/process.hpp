// Running another program, without a shell. It reads nothing, and all that it prints goes to our standard error.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace tilingcalc {

using Seconds = std::chrono::duration<double>;

// The descriptor under which a child finds ProcessOptions::shared_file.
inline constexpr int kSharedDescriptor = 3;

struct ProcessOptions {
  // With one, the child gets a process group of its own, all of which is ended with it.
  std::optional<Seconds> timeout;
  int shared_file = -1;
};

struct Ending {
  enum class Kind : uint8_t { exited, signalled, timed_out };

  Kind kind = Kind::exited;
  int number = 0;  // the exit status or the signal

  bool is_success() const { return kind == Kind::exited && number == 0; }
};

// Looks for the program on PATH. Throws InputError when it cannot be started. Safe to call from several threads.
Ending run_process(const std::vector<std::string>& arguments, const ProcessOptions& options = {});

}  // namespace tilingcalc
