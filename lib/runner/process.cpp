#include "tilingcalc/runner/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <system_error>
#include <thread>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

pid_t spawn(const std::vector<std::string>& arguments, const ProcessOptions& options) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  if (options.shared_file >= 0) posix_spawn_file_actions_adddup2(&files, options.shared_file, kSharedDescriptor);
  if (options.crash_file >= 0) posix_spawn_file_actions_adddup2(&files, options.crash_file, kCrashDescriptor);
  if (options.output_file >= 0) posix_spawn_file_actions_adddup2(&files, options.output_file, STDERR_FILENO);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&files, STDERR_FILENO, STDOUT_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  if (options.timeout) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (const std::string& argument : arguments) argv.push_back(const_cast<char*>(argument.c_str()));
  argv.push_back(nullptr);
  // We read what the compiler and nm print, so it must not be translated.
  std::vector<char*> environment{const_cast<char*>("LANGUAGE=C")};
  for (char** setting = environ; *setting != nullptr; ++setting) {
    if (!std::string_view(*setting).starts_with("LANGUAGE=")) environment.push_back(*setting);
  }
  environment.push_back(nullptr);
  pid_t child = 0;
  const int error = posix_spawnp(&child, argv[0], &files, &attributes, argv.data(), environment.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw InputError("cannot start " + in_quotes(arguments[0]), std::generic_category().message(error));
  return child;
}

// Leaves the child unreaped, so that its id still names its group and nothing else.
bool ends_within(pid_t child, Seconds timeout) {
  const auto start = std::chrono::steady_clock::now();
  while (true) {
    siginfo_t info{};
    if (waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0) return true;
    const Seconds waited = std::chrono::steady_clock::now() - start;
    if (waited >= timeout) return false;
    std::this_thread::sleep_for(std::clamp(waited / 16, Seconds(0.0002), Seconds(0.02)));
  }
}

}  // namespace

// Its descriptor lies above those that a child is given, so that handing over one file cannot close another.
MemoryFile::MemoryFile() {
  const int lowest = memfd_create("tilingcalc", MFD_CLOEXEC);
  descriptor_ = fcntl(lowest, F_DUPFD_CLOEXEC, kCrashDescriptor + 1);
  const int error = errno;
  close(lowest);
  if (descriptor_ < 0) throw std::system_error(error, std::generic_category(), "cannot make a file in memory");
}

MemoryFile::~MemoryFile() { close(descriptor_); }

std::string text_in(int descriptor) {
  constexpr off_t kLongestText = off_t{256} << 20;
  std::string text(std::clamp<off_t>(lseek(descriptor, 0, SEEK_END), 0, kLongestText), '\0');
  text.resize(std::max<ssize_t>(0, pread(descriptor, text.data(), text.size(), 0)));
  return text;
}

Printed output_of(const std::vector<std::string>& arguments) {
  const MemoryFile output;
  const bool is_success = run_process(arguments, {.output_file = output.descriptor()}).is_success();
  return {is_success, output.text()};
}

Ending run_process(const std::vector<std::string>& arguments, const ProcessOptions& options) {
  // Whoever started us may have left this ignored, and a child's status would then be lost.
  std::signal(SIGCHLD, SIG_DFL);
  const pid_t child = spawn(arguments, options);
  const bool in_time = !options.timeout || ends_within(child, *options.timeout);
  if (options.timeout) {
    kill(-child, SIGKILL);
    kill(child, SIGKILL);  // it may have left its group
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  if (!in_time) return {Ending::Kind::timed_out};
  return WIFEXITED(status) ? Ending{Ending::Kind::exited, WEXITSTATUS(status)}
                           : Ending{Ending::Kind::signalled, WTERMSIG(status)};
}

}  // namespace tilingcalc
