#include "tilingcalc/runner/crash_site.hpp"

#include <dlfcn.h>
#include <execinfo.h>
#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/runner/process.hpp"
#include "tilingcalc/runner/sources.hpp"

namespace tilingcalc {
namespace {

constexpr size_t kMostFrames = 64;

const char* watched_library = "";

// Writes the addresses of the stack that are in the watched library. `signal_return` is null outside a signal handler.
void write_stack(int file, const void* signal_return) {
  std::array<void*, kMostFrames> frames{};
  const int count = backtrace(frames.data(), frames.size());
  // The fault's own address comes just after the signal's return. Every later one is that of the code after a call.
  bool is_past_fault = signal_return == nullptr, is_past_handler = false;
  for (int i = 0; i < count; ++i) {
    Dl_info owner{};
    if (dladdr(frames.at(i), &owner) == 0) continue;
    if (std::strcmp(owner.dli_fname, watched_library) == 0) {
      const uintptr_t offset =
          static_cast<char*>(frames.at(i)) - static_cast<char*>(owner.dli_fbase) - (is_past_fault ? 1 : 0);
      if (write(file, &offset, sizeof offset) < 0) break;
    }
    is_past_fault = is_past_fault || is_past_handler;
    is_past_handler = is_past_handler || frames.at(i) == signal_return;
  }
}

void record_stack(int number, siginfo_t* /*info*/, void* /*context*/) {
  write_stack(kCrashDescriptor, __builtin_return_address(0));
  std::raise(number);
}

}  // namespace

void record_crashes_in(const std::string& library) {
  watched_library = library.c_str();
  // The first call loads the unwinder, which is not safe after a crash.
  void* frame = nullptr;
  backtrace(&frame, 1);
  // A stack that has overflowed has no room for the handler.
  static std::array<char, size_t{128} << 10> spare_stack;
  const stack_t stack{.ss_sp = spare_stack.data(), .ss_size = spare_stack.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_sigaction = record_stack;
  action.sa_flags = static_cast<int>(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND | SA_NODEFER);
  for (const int crash : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP}) sigaction(crash, &action, nullptr);
}

bool is_own_code(std::string_view file) {
  return file.find("/cann/include/") == std::string_view::npos &&
         file.find("/include/c++/") == std::string_view::npos && !file.starts_with("/usr/include/");
}

std::string calling_site() {
  const MemoryFile stack;
  write_stack(stack.descriptor(), nullptr);
  return crash_site(watched_library, stack.text());
}

std::string crash_site(const std::string& library, const std::string& record) try {
  std::vector<std::string> command{"addr2line", "--inlines", "-e", library};
  for (size_t i = 0; i < std::min(kMostFrames, record.size() / sizeof(uintptr_t)); ++i) {
    uintptr_t offset = 0;
    std::memcpy(&offset, record.data() + i * sizeof offset, sizeof offset);
    command.push_back(fmt::format("{:x}", offset));
  }
  const std::string places = output_of(command).text;
  for (std::string_view place : split(places, '\n')) {
    place = place.substr(0, place.find(" (discriminator"));
    if (place.starts_with('/') && is_digit(place.back()) && is_own_code(place)) return shown_path(place);
  }
  return "";
} catch (const InputError&) {
  // A machine that only loads libraries need not have addr2line.
  return "";
}

}  // namespace tilingcalc
