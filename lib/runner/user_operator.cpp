#include "tilingcalc/runner/user_operator.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/platform/catalogue.hpp"
#include "tilingcalc/platform/settings.hpp"
#include "tilingcalc/runner/library.hpp"
#include "tilingcalc/runner/serve.hpp"
#include "tilingcalc/runner/trial.hpp"

namespace tilingcalc {
namespace {

struct MemoryFile {
  MemoryFile() {
    if (descriptor < 0) throw std::system_error(errno, std::generic_category(), "cannot make a file in memory");
  }
  ~MemoryFile() { close(descriptor); }
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;

  const int descriptor = memfd_create("tilingcalc", MFD_CLOEXEC);
};

std::string signal_text(int number) {
  switch (number) {
    case SIGSEGV: return "crashed with SIGSEGV (segmentation fault: a null or stray pointer, or a stack overflow)";
    case SIGFPE: return "crashed with SIGFPE (an integer division by zero)";
    case SIGABRT: return "aborted (SIGABRT)";
    case SIGBUS: return "crashed with SIGBUS (bus error)";
    case SIGILL: return "crashed with SIGILL (illegal instruction: a trap, or a function without its return)";
    default: return fmt::format("was ended by signal {} ({})", number, strsignal(number));
  }
}

// The operator's code says what is multiplied; the rest of a request is ours to pass on.
Request options_in(Request request) {
  for (const Key key : kKeys) {
    const KeyGroup group = info_of(key).group;
    if (group == KeyGroup::chip || group == KeyGroup::shape || group == KeyGroup::operands) request.unset(key);
  }
  return request;
}

}  // namespace

UserOperator::UserOperator(const OperatorCode& code) : timeout_(code.timeout) {
  if (code.library.empty()) {
    library_ = compile(code.sources, cache_.emplace());
  } else {
    expect_our_library(code.library);
    library_ = std::filesystem::absolute(code.library);
  }
  loaded_ = run_child({.library = library_, .chip = settings_of(*chip_named(kDefaultSoc).profile)});
  if (loaded_.record.status == Status::ok && loaded_.types.empty()) {
    throw InputError(
        "the code registers no tiling function: it needs OP_ADD with SetTiling, or IMPL_OP_OPTILING. "
        "If that is in another file, give the whole op_host folder");
  }
}

Reply UserOperator::run_child(const Job& job) const {
  const MemoryFile file;
  write_message(file.descriptor, job);
  const Ending ending = run_process({"/proc/self/exe", std::string(kServeArgument)}, {timeout_, file.descriptor});
  Reply reply = read_reply(file.descriptor).value_or(Reply{.stage = "the operator's process"});
  if (!reply.refusal.empty()) throw InputError(reply.refusal);
  if (reply.stage.empty()) return reply;

  if (ending.kind == Ending::Kind::timed_out) {
    fail(reply.record, kTimeoutRule,
         fmt::format("{} timed out after {:g} s; --timeout allows longer", reply.stage, timeout_.count()));
  } else if (ending.kind == Ending::Kind::signalled) {
    fail(reply.record, kCrashRule, fmt::format("{} {}", reply.stage, signal_text(ending.number)));
  } else {
    fail(reply.record, kCrashRule, fmt::format("{} called exit with status {}", reply.stage, ending.number));
  }
  return reply;
}

std::string UserOperator::type_meant_by(const std::string& type) const {
  const std::vector<std::string>& types = loaded_.types;
  if (types.empty() || std::ranges::count(types, type) != 0) return type;
  for (const std::string& known : types) {
    if (same_name(known, type) || (type.empty() && types.size() == 1)) return known;
  }
  if (type.empty()) throw InputError("the code has several operators; choose with --op: " + join_or(types));
  throw InputError(fmt::format("the code has no tiling function for {}; with --op it can be run as {}", in_quotes(type),
                               join_or(types)));
}

Record UserOperator::run(OpDescription op, const Target& target, const Request& request,
                         const SearchOptions& search) const {
  const std::string type = op.type = type_meant_by(op.type);
  Record record = loaded_.record;
  if (record.status == Status::ok) {
    record = run_child({library_, settings_of(*target.chip), std::move(op), target.compiled_json, options_in(request),
                        search, search.timings != nullptr ? *search.timings : std::vector<TimedTiling>()})
                 .record;
  }
  record.op = type;
  record.soc = target.chip->name;
  if (!record.request.has(Key::m)) record.request = request;
  record.request.parse(Key::soc, record.soc);
  record.notes.insert(record.notes.begin(), target.notes.begin(), target.notes.end());
  return record;
}

}  // namespace tilingcalc
