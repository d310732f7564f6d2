#include "tilingcalc/input/input_file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/file.hpp"
#include "tilingcalc/core/files_read.hpp"

namespace tilingcalc {
namespace {

// A producer that is merely a little slower than we are should not count as a pause.
constexpr int kPauseMilliseconds = 20;

}  // namespace

InputFile::InputFile(const std::string& path, const std::string& encoding, std::function<void()> before_waiting)
    : std::istream(this),
      source_(source_name(path)),
      decoder_(encoding.empty() ? std::optional<Decoder>() : std::optional<Decoder>(std::in_place, encoding)),
      descriptor_(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path.c_str(), O_RDONLY | O_CLOEXEC)),
      before_waiting_(std::move(before_waiting)) {
  if (descriptor_ < 0) throw InputError(source_, std::generic_category().message(errno));
  note_file_read(descriptor_);
  struct stat status {};
  if (fstat(descriptor_, &status) == 0 && S_ISREG(status.st_mode)) size_ = status.st_size;
  exceptions(badbit);
}

InputFile::~InputFile() { close(descriptor_); }

double InputFile::share_read() const {
  return size_ > 0 ? std::clamp(static_cast<double>(bytes_read_ - (egptr() - gptr())) / size_, 0.0, 1.0) : -1;
}

size_t InputFile::read_bytes() {
  pollfd readable{descriptor_, POLLIN, 0};
  if (before_waiting_ && poll(&readable, 1, kPauseMilliseconds) == 0) before_waiting_();
  ssize_t count = 0;
  while ((count = ::read(descriptor_, buffer_.data(), buffer_.size())) < 0) {
    if (errno != EINTR && errno != EAGAIN) throw InputError(source_, std::generic_category().message(errno));
    poll(&readable, 1, -1);
  }
  if (bytes_read_ == 0) refuse_packed_file({buffer_.data(), static_cast<size_t>(count)}, source_);
  bytes_read_ += count;
  ended_ = count == 0;
  return count;
}

int InputFile::underflow() {
  // A read may hold only a part of one character.
  while (!ended_ && gptr() == egptr()) {
    const size_t count = read_bytes();
    if (decoder_) decoded_ = decoder_->decode({buffer_.data(), count}, ended_);
    char* start = decoder_ ? decoded_.data() : buffer_.data();
    setg(start, start, start + (decoder_ ? decoded_.size() : count));
  }
  return gptr() == egptr() ? EOF : static_cast<unsigned char>(*gptr());
}

}  // namespace tilingcalc
