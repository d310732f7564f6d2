#include "tilingcalc/runner/user_operator.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "tilingcalc/cann/library.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/faults.hpp"
#include "tilingcalc/op/infer.hpp"
#include "tilingcalc/platform/catalogue.hpp"
#include "tilingcalc/platform/settings.hpp"
#include "tilingcalc/runner/crash_site.hpp"
#include "tilingcalc/runner/serve.hpp"
#include "tilingcalc/runner/trial.hpp"

namespace tilingcalc {
namespace {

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

// An output that the operator expects and does not get is the likely cause of its failure.
void blame_absent_output(Record& record) {
  if (record.findings.empty()) return;
  Finding& first = record.findings.front();
  const auto note =
      std::ranges::find_if(record.notes, [](const std::string& text) { return text.ends_with(kAbsentOutputAdvice); });
  const bool has_failed = first.rule == id_of(Fault::op_failed) || first.rule == id_of(Fault::op_crashed);
  if (has_failed && note != record.notes.end()) first.message += "; " + *note;
}

}  // namespace

UserOperator::UserOperator(OperatorCode code) : code_(std::move(code)) {
  if (code_.library.empty()) {
    depends_on_chip_ = depends_on_chip(code_.sources);
    cache_.emplace();
  }
  if (!depends_on_chip_) library_for(*chip_named(kDefaultSoc).profile);
}

UserOperator::~UserOperator() {
  for (const auto& [folders, library] : libraries_) close(library.descriptor);
}

void UserOperator::load(Library& library, const Profile& chip) const {
  if (cache_) {
    library.built = build_operator(code_.sources, chip.arch_folders, *cache_);
    library.descriptor = open(library.built.library.c_str(), O_RDONLY | O_CLOEXEC);
    library.built.library =
        fmt::format("/proc/{}/fd/{}", std::filesystem::read_symlink("/proc/self").string(), library.descriptor);
    cache_->trim();
  } else {
    expect_our_library(code_.library);
    library.built.library = std::filesystem::absolute(code_.library);
  }
  library.loaded = run_child({.built = library.built, .chip = settings_of(chip)});
}

const UserOperator::Library& UserOperator::library_for(const Profile& chip) const {
  const std::scoped_lock lock(mutex_);
  const auto [entry, is_new] =
      libraries_.try_emplace(depends_on_chip_ ? chip.arch_folders : std::vector<std::string>());
  Library& library = entry->second;
  try {
    if (is_new) load(library, chip);
  } catch (const std::runtime_error& error) {
    library.refusal = error.what();
  }
  if (!library.refusal.empty()) throw InputError(library.refusal);
  return library;
}

Record UserOperator::run_child(const Job& job) const {
  const MemoryFile file, crash;
  write_message(file.descriptor(), job);
  const Ending ending = run_process({"/proc/self/exe", std::string(kServeArgument)},
                                    {code_.timeout, file.descriptor(), crash.descriptor()});
  Reply reply = read_reply(file.descriptor()).value_or(Reply{.stage = "the operator's process"});
  if (!reply.refusal.empty()) throw InputError(reply.refusal);
  if (reply.stage.empty()) return reply.record;

  if (ending.kind == Ending::Kind::timed_out) {
    fail(reply.record, Fault::op_timeout,
         fmt::format("{} timed out after {:g} s; --timeout allows longer", reply.stage, code_.timeout.count()));
  } else if (ending.kind == Ending::Kind::signalled) {
    const std::string site = crash_site(job.built.library, crash.text());
    fail(reply.record, Fault::op_crashed,
         fmt::format("{} {}{}{}", reply.stage, signal_text(ending.number), site.empty() ? "" : " at ", site));
  } else {
    fail(reply.record, Fault::op_crashed, fmt::format("{} called exit with status {}", reply.stage, ending.number));
  }
  return reply.record;
}

Record UserOperator::run(const OpDescription& op, const Target& target, const Request& request,
                         const SearchOptions& search) const {
  const Library& library = library_for(*target.chip);
  Record record = library.loaded;
  if (record.status == Status::ok) {
    record = run_child({library.built, settings_of(*target.chip), op, target.compiled_json, options_in(request), search,
                        search.timings != nullptr ? *search.timings : std::vector<TimedTiling>(),
                        search.answers != nullptr ? *search.answers : std::vector<RecordedAnswer>()});
  }
  blame_absent_output(record);
  if (record.op.empty()) record.op = op.type;
  record.soc = target.chip->name;
  if (!record.request.has(Key::m)) record.request = request;
  record.request.parse(Key::soc, record.soc);
  record.notes.insert(record.notes.begin(), target.notes.begin(), target.notes.end());
  record.notes.insert(record.notes.end(), library.built.notes.begin(), library.built.notes.end());
  return record;
}

}  // namespace tilingcalc
