#include "tilingcalc/commands/output_file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <utility>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/file.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/input/stored_results.hpp"

namespace tilingcalc {
namespace {

// A command writes one file at a time.
std::atomic<const char*> unfinished_draft = nullptr;

void end_by_signal(int number) {
  if (const char* draft = unfinished_draft) unlink(draft);
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void remove_when_interrupted(const std::string& draft) {
  unfinished_draft = draft.c_str();
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    // What nohup or a shell has set to be ignored stays so.
    if (std::signal(number, end_by_signal) == SIG_IGN) std::signal(number, SIG_IGN);
  }
  // Reaching `ulimit -f` is then a failed write, like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace

OutputFile::OutputFile(const OutputOptions& output) : output_(output) {
  const std::string& path = output.path;
  struct stat existing {};
  const bool exists = stat(path.c_str(), &existing) == 0;
  if (output.is_stdout()) {
    descriptor_ = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  } else if (exists && !S_ISREG(existing.st_mode)) {
    // A device or a pipe must not be replaced by a file.
    descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    final_path_ = exists ? std::filesystem::canonical(path).string() : path;
    refuse_input();
    draft_path_ = final_path_ + ".part" + std::to_string(getpid());
    descriptor_ = open(draft_path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? existing.st_mode : 0666);
  }
  if (descriptor_ < 0) fail();
  if (draft_path_.empty()) return;
  // The umask must not take from a shared file the permissions that it had.
  if (exists) fchmod(descriptor_, existing.st_mode & ACCESSPERMS);
  remove_when_interrupted(draft_path_);
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (draft_path_.empty()) return;
  unlink(draft_path_.c_str());
  unfinished_draft = nullptr;
}

void OutputFile::write(std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = ::write(descriptor_, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(written);
      continue;
    }
    // The reader has had enough, as `head` does: end as quietly as if SIGPIPE were not ignored.
    if (errno == EPIPE) end_by_signal(SIGPIPE);
    if (errno != EINTR && errno != EAGAIN) fail();
    pollfd writable{descriptor_, POLLOUT, 0};
    poll(&writable, 1, -1);
  }
}

void OutputFile::refuse_input() const {
  if (final_path_.empty() || !was_read(final_path_)) return;
  if (std::error_code ignored; std::filesystem::equivalent(final_path_, output_.completed_input, ignored)) return;
  const std::string refusal = in_quotes(output_.path) + " is an input of this call, and ";
  const auto [format, held] = stored_results_in(final_path_, output_.keeps_tilings);
  if (!output_.may_refresh || format != output_.format) {
    throw InputError(
        "--out",
        refusal +
            "would be lost; write to another file (only whole results can be refreshed in place, in their own format)");
  }
  if (!held.empty())
    throw InputError("--out", refusal + "holds " + held + ", which cannot be made again; write to another file");
}

void OutputFile::commit() {
  refuse_input();
  if (close(std::exchange(descriptor_, -1)) != 0) fail();
  if (draft_path_.empty()) return;
  if (rename(draft_path_.c_str(), final_path_.c_str()) != 0) fail();
  unfinished_draft = nullptr;
  draft_path_.clear();
}

void OutputFile::fail() const {
  const std::string reason = std::generic_category().message(errno);
  throw InputError("cannot write " + (output_.is_stdout() ? "standard output" : output_.path), reason);
}

}  // namespace tilingcalc
