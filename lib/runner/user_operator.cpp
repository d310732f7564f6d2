#include "tilingcalc/runner/user_operator.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "tilingcalc/cann/library.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/faults.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"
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

std::string type_meant_by(const std::string& type, const std::vector<Registration>& registrations,
                          const BuiltOperator& built) {
  std::vector<std::string> types, own_types, defined_types;
  for (const Registration& registration : registrations) {
    types.push_back(registration.type);
    if (registration.files.empty() ||
        std::ranges::count(built.borrowed, std::filesystem::path(registration.files.front())) == 0)
      own_types.push_back(registration.type);
    if (built.own_types.contains(registration.type)) defined_types.push_back(registration.type);
  }
  if (types.empty() || std::ranges::count(types, type) != 0) return type;
  // A folder often registers the tiling of a sibling too, but it defines only its own operator.
  if (type.empty() && defined_types.size() == 1) return defined_types.front();
  if (type.empty() && own_types.size() == 1) return own_types.front();
  for (const std::string& known : types) {
    if (same_name(known, type)) return known;
  }
  if (type.empty()) throw InputError("the code has several operators; choose with --op: " + join_or(types));
  throw InputError(fmt::format("the code has no tiling function for {}; with --op it can be run as {}", in_quotes(type),
                               join_or(types)));
}

void expect_one_tiling(const std::string& type, const std::vector<Registration>& registrations) {
  const auto found = std::ranges::find(registrations, type, &Registration::type);
  if (found == registrations.end() || found->files.size() < 2) return;
  throw InputError(
      fmt::format("{} has two tiling functions, from {} and from {}; give --source only the files for this chip", type,
                  shown_path(found->files[0]), shown_path(found->files[1])));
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

struct UserOperator::Library {
  std::string path;
  // A library of the cache is held open and named by its descriptor, so that trimming the cache cannot take it away.
  int descriptor = -1;
  BuiltOperator built;
  // The reply to loading it, which lists its operators or says how it failed.
  Reply loaded;
  // It is set when the library cannot be used.
  std::string refusal;
};

UserOperator::UserOperator(OperatorCode code) : code_(std::move(code)) {
  if (code_.library.empty()) {
    depends_on_chip_ = depends_on_chip(code_.sources);
    cache_.emplace();
  }
  if (!depends_on_chip_) library_for(*chip_named(kDefaultSoc).profile);
}

UserOperator::~UserOperator() {
  for (const auto& [folders, library] : libraries_) close(library->descriptor);
}

void UserOperator::load(Library& library, const Profile& chip) const {
  if (cache_) {
    library.built = build_operator(code_.sources, chip.arch_folders, *cache_);
    library.descriptor = open(library.built.library.c_str(), O_RDONLY | O_CLOEXEC);
    library.path =
        fmt::format("/proc/{}/fd/{}", std::filesystem::read_symlink("/proc/self").string(), library.descriptor);
    cache_->trim();
  } else {
    expect_our_library(code_.library);
    library.path = std::filesystem::absolute(code_.library);
  }
  library.loaded = run_child({.library = library.path, .chip = settings_of(chip)});
  if (library.loaded.record.status != Status::ok || !library.loaded.registrations.empty()) return;
  throw InputError(
      "the code registers no tiling function: it needs OP_ADD with SetTiling, or IMPL_OP_OPTILING. If that is in "
      "another file or folder, add it with a second --source. To run a plain function such as GenerateTiling(soc, "
      "buffer), call it from a main of your own, and link against tilingcalc::cann after find_package(tilingcalc); see "
      "docs/library.md");
}

const UserOperator::Library& UserOperator::library_for(const Profile& chip) const {
  const std::scoped_lock lock(mutex_);
  std::unique_ptr<Library>& library = libraries_[depends_on_chip_ ? chip.arch_folders : std::vector<std::string>()];
  try {
    if (!library) load(*(library = std::make_unique<Library>()), chip);
  } catch (const std::runtime_error& error) {
    library->refusal = error.what();
  }
  if (!library->refusal.empty()) throw InputError(library->refusal);
  return *library;
}

Reply UserOperator::run_child(const Job& job) const {
  const MemoryFile file, crash;
  write_message(file.descriptor(), job);
  const Ending ending = run_process({"/proc/self/exe", std::string(kServeArgument)},
                                    {code_.timeout, file.descriptor(), crash.descriptor()});
  Reply reply = read_reply(file.descriptor()).value_or(Reply{.stage = "the operator's process"});
  if (!reply.refusal.empty()) throw InputError(reply.refusal);
  if (reply.stage.empty()) return reply;

  if (ending.kind == Ending::Kind::timed_out) {
    fail(reply.record, Fault::op_timeout,
         fmt::format("{} timed out after {:g} s; --timeout allows longer", reply.stage, code_.timeout.count()));
  } else if (ending.kind == Ending::Kind::signalled) {
    const std::string site = crash_site(job.library, crash.text());
    fail(reply.record, Fault::op_crashed,
         fmt::format("{} {}{}{}", reply.stage, signal_text(ending.number), site.empty() ? "" : " at ", site));
  } else {
    fail(reply.record, Fault::op_crashed, fmt::format("{} called exit with status {}", reply.stage, ending.number));
  }
  return reply;
}

Record UserOperator::run(OpDescription op, const Target& target, const Request& request,
                         const SearchOptions& search) const {
  const Library& library = library_for(*target.chip);
  const std::string type = op.type = type_meant_by(op.type, library.loaded.registrations, library.built);
  expect_one_tiling(type, library.loaded.registrations);
  Record record = library.loaded.record;
  if (record.status == Status::ok) {
    record =
        run_child({library.path, settings_of(*target.chip), std::move(op), target.compiled_json, options_in(request),
                   search, search.timings != nullptr ? *search.timings : std::vector<TimedTiling>(),
                   search.answers != nullptr ? *search.answers : std::vector<RecordedAnswer>()})
            .record;
  }
  blame_absent_output(record);
  record.op = type;
  record.soc = target.chip->name;
  if (!record.request.has(Key::m)) record.request = request;
  record.request.parse(Key::soc, record.soc);
  record.notes.insert(record.notes.begin(), target.notes.begin(), target.notes.end());
  return record;
}

}  // namespace tilingcalc
