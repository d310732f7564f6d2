#include "tilingcalc/runner/serve.hpp"

#include <cxxabi.h>
#include <dlfcn.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <iostream>

#include "tilingcalc/cann/platform_bridge.hpp"
#include "tilingcalc/cann/registry.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/op/bind.hpp"
#include "tilingcalc/platform/settings.hpp"
#include "tilingcalc/runner/crash_site.hpp"
#include "tilingcalc/runner/hidden_faults.hpp"
#include "tilingcalc/runner/job.hpp"
#include "tilingcalc/runner/missing.hpp"
#include "tilingcalc/runner/process.hpp"
#include "tilingcalc/runner/symbols.hpp"
#include "tilingcalc/runner/trial.hpp"

namespace tilingcalc {
namespace {

void lower_limit(decltype(RLIMIT_CORE) resource, rlim_t most) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(limit.rlim_cur, most);
  setrlimit(resource, &limit);
}

void prepare_process() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  lower_limit(RLIMIT_CORE, 0);
#ifndef TILINGCALC_SANITIZED
  // An endless loop that allocates would exhaust the machine before its time is up. A sanitizer reserves more.
  lower_limit(RLIMIT_DATA, rlim_t{2} << 30);
#endif
  // What is printed just before a crash matters most.
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  // Our process group is not the terminal's, and must not be stopped for printing.
  std::signal(SIGTTOU, SIG_IGN);
}

void expect_a_tiling_function() {
  if (!tileable_op_types().empty()) return;
  throw InputError(
      "the code registers no tiling function: it needs OP_ADD with SetTiling, or IMPL_OP_OPTILING. If that is in "
      "another file or folder, add it with a second --source. To run a plain function such as GenerateTiling(soc, "
      "buffer), call it from a main of your own, and link against tilingcalc::cann after find_package(tilingcalc); see "
      "docs/library.md");
}

void load(const std::string& library) {
  if (dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL) != nullptr) return expect_a_tiling_function();
  const std::string reason = dlerror();
  constexpr std::string_view kUndefined = "undefined symbol: ";
  const size_t at = reason.find(kUndefined);
  if (at == std::string::npos) throw InputError("cannot load the operator", reason);
  const std::string name = demangled(reason.substr(at + kUndefined.size())), owner = owner_of_missing(name);
  throw InputError(fmt::format("the operator uses {}, which neither its sources nor tilingcalc define{}{}", name,
                               owner.empty() ? "" : "; ", owner));
}

}  // namespace

void serve_job() {
  const std::optional<Job> job = read_job(kSharedDescriptor);
  if (!job) throw InputError(kServeArgument, "for tilingcalc's own use");
  prepare_process();
  record_crashes_in(job->built.library);

  Reply reply;
  const auto enter = [&](std::string_view stage) {
    reply.stage = stage;
    write_message(kSharedDescriptor, reply);
  };
  const auto fail_by_exception = [&](std::string_view what) {
    const std::string type = demangled(abi::__cxa_current_exception_type()->name());
    fail(reply.record, Fault::op_crashed,
         fmt::format("{} threw {}{}{}", reply.stage, type, what.empty() ? "" : ": ", what));
  };
  const auto finish = [&] {
    enter("");
    // The operator's static destructors have nothing to add, and could still crash.
    std::cout.flush();
    std::fflush(nullptr);
    _exit(0);
  };
  on_operator_fault([&](Fault fault, const std::string& deed) {
    fail(reply.record, fault, fmt::format("{} {}", reply.stage, deed));
    finish();
  });
  try {
    auto chip = std::make_shared<Profile>();
    apply_settings(*chip, job->chip, "the chip");
    install_chip(chip);
    enter("the library's initialisation");
    load(job->built.library);
    if (job->op) run_trial(*job, chip, reply.record, enter);
  } catch (const Unsupported& error) {
    fail(reply.record, Fault::op_unsupported, error.what());
  } catch (const InputError& error) {
    reply.refusal = error.what();
  } catch (const std::exception& error) {
    fail_by_exception(error.what());
  } catch (...) {
    fail_by_exception("");
  }
  finish();
  __builtin_unreachable();
}

}  // namespace tilingcalc
