#include "tilingcalc/core/file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <mutex>
#include <set>
#include <system_error>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

// A producer that is merely a little slower than we are should not count as a pause.
constexpr int kPauseMilliseconds = 20;

struct {
  std::mutex mutex;
  std::set<std::pair<dev_t, ino_t>> identities;
} files_read;

void remember_read(const struct stat& status) {
  const std::scoped_lock lock(files_read.mutex);
  files_read.identities.emplace(status.st_dev, status.st_ino);
}

void refuse_packed_file(std::string_view start, std::string_view source) {
  constexpr auto kKinds = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"SQLite format 3", "an SQLite database, such as the profiler's; give its kernel_details.csv or op_summary CSV"},
      {"PK\x03\x04", "an xlsx workbook or a zip archive; save the sheet as CSV, or unpack it"},
      {"\xd0\xcf\x11\xe0", "an xls workbook; save the sheet as CSV"},
      {"\x1f\x8b\x08", "a gzip file; unpack it, or pipe it in from zcat"},
      {"\x28\xb5\x2f\xfd", "a zstd file; unpack it"},
      {"\xfd\x37zXZ", "an xz file; unpack it"},
      {"BZh9", "a bzip2 file; unpack it"},
  });
  for (const auto& [magic, kind] : kKinds) {
    if (start.starts_with(magic)) throw InputError(source, "this is " + std::string(kind));
  }
}

}  // namespace

std::string source_name(const std::string& path) { return path == "-" ? "standard input" : printable(path); }

InputFile::InputFile(const std::string& path, const std::string& encoding, std::function<void()> before_waiting)
    : std::istream(this),
      source_(source_name(path)),
      decoder_(encoding.empty() ? std::optional<Decoder>() : std::optional<Decoder>(std::in_place, encoding)),
      descriptor_(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path.c_str(), O_RDONLY | O_CLOEXEC)),
      before_waiting_(std::move(before_waiting)) {
  if (descriptor_ < 0) throw InputError(source_, std::generic_category().message(errno));
  exceptions(badbit);
  struct stat status {};
  if (fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode)) return;
  size_ = status.st_size;
  remember_read(status);
}

InputFile::~InputFile() { close(descriptor_); }

// Holds what has arrived, and waits only when that is nothing. A part of one character adds no text yet.
bool InputFile::take_more() {
  if (ended_) return false;
  pollfd readable{descriptor_, POLLIN, 0};
  if (before_waiting_ && poll(&readable, 1, kPauseMilliseconds) == 0) before_waiting_();
  std::array<char, 16384> chunk;
  ssize_t count = 0;
  while ((count = ::read(descriptor_, chunk.data(), chunk.size())) < 0) {
    if (errno != EINTR && errno != EAGAIN) throw InputError(source_, std::generic_category().message(errno));
    poll(&readable, 1, -1);
  }
  const std::string_view bytes(chunk.data(), count);
  ended_ = count == 0;
  held_ += decoder_ ? std::string_view(decoder_->decode(bytes, ended_)) : bytes;
  if (bytes_read_ == 0) refuse_packed_file(bytes, source_);
  if (bytes_read_ == 0 && held_.starts_with(kByteOrderMark)) held_.erase(0, kByteOrderMark.size());
  bytes_read_ += count;
  setg(held_.data(), held_.data(), held_.data() + held_.size());
  return true;
}

int InputFile::underflow() {
  held_.clear();
  while (held_.empty() && take_more()) continue;
  return gptr() == egptr() ? EOF : static_cast<unsigned char>(*gptr());
}

std::string InputFile::peek_line(size_t index) {
  for (size_t start = 0, stop = 0;; ++stop) {
    while (stop == held_.size() && stop < limits::kLineBytes && take_more()) continue;
    const bool is_last = stop == held_.size();
    if (!is_last && held_[stop] != '\n' && held_[stop] != '\r') continue;
    const std::string_view line = trim(std::string_view(held_).substr(start, stop - start));
    if (!line.empty() && index-- == 0) return std::string(line);
    if (is_last) return "";
    start = stop;
  }
}

std::string InputFile::read_whole(size_t limit) {
  while (take_more()) {
    if (static_cast<size_t>(bytes_read_) > limit)
      throw InputError(source_, "larger than the limit of " + format_bytes(limit));
  }
  setg(nullptr, nullptr, nullptr);
  return std::move(held_);
}

double InputFile::share_read() const {
  return size_ > 0 ? std::clamp(static_cast<double>(bytes_read_ - (egptr() - gptr())) / size_, 0.0, 1.0) : -1;
}

void count_as_read(const std::string& path) {
  if (struct stat status{}; stat(path.c_str(), &status) == 0) remember_read(status);
}

bool was_read(const std::string& path) {
  struct stat status {};
  const std::scoped_lock lock(files_read.mutex);
  return stat(path.c_str(), &status) == 0 && files_read.identities.contains({status.st_dev, status.st_ino});
}

}  // namespace tilingcalc
