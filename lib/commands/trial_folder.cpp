#include "tilingcalc/commands/trial_folder.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <csignal>

#include "tilingcalc/commands/output.hpp"
#include "tilingcalc/commands/unused_flags.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/report/ship/trial_files.hpp"

namespace tilingcalc {
namespace {

// A folder that is removed again unless it has been renamed. Signals that end the program wait until then.
class DraftFolder {
 public:
  explicit DraftFolder(std::filesystem::path path) : path_(std::move(path)) {
    sigset_t ending;
    sigemptyset(&ending);
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) sigaddset(&ending, number);
    pthread_sigmask(SIG_BLOCK, &ending, &blocked_before_);
  }
  ~DraftFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
    pthread_sigmask(SIG_SETMASK, &blocked_before_, nullptr);
  }
  DraftFolder(const DraftFolder&) = delete;
  DraftFolder& operator=(const DraftFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  sigset_t blocked_before_{};
};

}  // namespace

TrialFolder::TrialFolder(const std::filesystem::path& path) : path_(path.lexically_normal()) {
  if (!path_.has_filename()) path_ = path_.parent_path();
  std::error_code ignored;
  // An earlier manifest may hold times that took long to get.
  if (std::filesystem::exists(path_, ignored) &&
      !(std::filesystem::is_directory(path_, ignored) && std::filesystem::is_empty(path_, ignored))) {
    throw InputError("--trial", in_quotes(path_.string()) + " exists and is not an empty folder; give a new one");
  }
  if (path_.has_parent_path() && !std::filesystem::is_directory(path_.parent_path(), ignored)) {
    throw InputError("--trial", "there is no folder " + in_quotes(path_.parent_path().string()));
  }
}

void TrialFolder::add(const Record& record) {
  if (path_.empty() || record.status != Status::ok) return;
  launches_ += 1 + record.runners_up.size();
  if (launches_ > kMostLaunches) {
    throw InputError(
        "--trial",
        fmt::format("more than the limit of {} candidates; take fewer requests, or a lower --top", kMostLaunches));
  }
  records_.push_back(record);
}

void TrialFolder::write() const {
  if (path_.empty()) return;
  if (records_.empty()) return warn_unused("--trial", "there is no tiling to time");
  const std::filesystem::path whole = std::filesystem::weakly_canonical(std::filesystem::absolute(path_));
  const DraftFolder draft(fmt::format("{}.part{}", whole.string(), getpid()));
  std::error_code error;
  std::filesystem::create_directory(draft.path(), error);
  if (!error) {
    for (const TrialFile& file : trial_files(records_)) write_output({.path = draft.path() / file.name}, file.content);
    std::filesystem::rename(draft.path(), whole, error);
  }
  if (error) throw InputError("cannot write " + path_.string(), error.message());
  print_diagnostic(fmt::format("{}: {} candidates to time, in the order of manifest.csv", path_.string(), launches_));
}

}  // namespace tilingcalc
