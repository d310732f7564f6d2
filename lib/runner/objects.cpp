#include "tilingcalc/runner/objects.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <future>
#include <thread>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/file.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/platform/profile.hpp"
#include "tilingcalc/runner/hidden_faults.hpp"
#include "tilingcalc/runner/missing.hpp"
#include "tilingcalc/runner/process.hpp"

namespace tilingcalc {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

constexpr size_t kMostCompilers = 8;

Words operator+(Words left, const Words& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

// $CXX may be several words, as in "ccache g++".
Words compiler_command() {
  const char* setting = std::getenv("CXX");
  const std::string text(trim(setting != nullptr ? setting : ""));
  if (text.empty()) return {"c++"};
  if (std::error_code ignored; fs::is_regular_file(text, ignored)) return {text};
  Words words;
  for (const std::string_view word : split(text, ' ')) {
    if (!word.empty()) words.emplace_back(word);
  }
  return words;
}

// Where architectures have headers of one name, a source gets that of its own folder's.
Paths roots_for(const fs::path& source, Paths roots) {
  const fs::path arch = source.parent_path().filename();
  if (!is_arch_folder(arch)) return roots;
  const auto is_arch = [](const fs::path& root) { return is_arch_folder(root.filename()); };
  std::stable_partition(std::ranges::find_if(roots, is_arch), roots.end(),
                        [&](const fs::path& root) { return root.filename() == arch; });
  return roots;
}

// The preprocessor marks each file that it enters with a line such as: # 1 "FILE" 1. A system header's ends in 3 or 4.
std::set<fs::path> folders_in(std::string_view preprocessed) {
  constexpr std::string_view kStart = "\n# 1 \"/", kEnd = "\" 1";
  std::set<fs::path> folders;
  for (size_t at = preprocessed.find(kStart); at != std::string_view::npos; at = preprocessed.find(kStart, at + 1)) {
    const size_t start = at + kStart.size() - 1;
    const std::string_view line = preprocessed.substr(start, preprocessed.find('\n', start) - start);
    if (!line.ends_with(kEnd)) continue;
    const fs::path header = line.substr(0, line.size() - kEnd.size());
    count_as_read(header);
    folders.insert(header.parent_path().lexically_normal());
  }
  return folders;
}

}  // namespace

Compiler::Compiler(const Cache& cache, Paths include_roots, const Words& definitions, RootFinder find_root)
    : cache_(cache),
      command_(compiler_command()),
      include_roots_(std::move(include_roots)),
      shipped_root_(cache.shipped_include_root()),
      find_root_(std::move(find_root)) {
  const std::string description = output_of(command_ + Words{"-v", "-E", "-dM", "-x", "c++", "/dev/null"}).text;
  is_clang_ = description.find("#define __clang__") != std::string::npos;
  Words words = command_;
  for (const std::string_view word : split(description, ' ')) {
    // clang also names the working folder, which has no bearing on the code.
    if (word.find("compilation-dir=") == std::string_view::npos) words.emplace_back(word);
  }
  identity_ = digest_of(join(words, " "));

  // Unoptimised, since a tiling function runs once, and with line tables for a crash. Hidden symbols in sections of
  // their own let the linker drop functions that nothing calls, and with them whatever they need from elsewhere.
  flags_ = {"-std=c++17",
            "-O0",
            "-w",
            "-fpermissive",
            "-fPIC",
            "-Wno-narrowing",
            "-fvisibility=hidden",
            "-ffunction-sections",
            "-fdata-sections",
            "-include",
            shipped_root_ / "base/standard_headers.h"};
  // The build scripts of the vendor's repositories define these for their log macros.
  flags_ = flags_ + checking_flags(is_clang_) +
           Words{R"(-DOPS_UTILS_LOG_SUB_MOD_NAME="OP_TILING")", R"(-DOPS_UTILS_LOG_PACKAGE_TYPE="")"};
  for (const std::string& definition : definitions) flags_.push_back("-D" + definition);
  // Strings and vectors pass between the operator and this program, so both must lay them out alike.
  flags_ = flags_ + Words{"-U_GLIBCXX_DEBUG", fmt::format("-D_GLIBCXX_USE_CXX11_ABI={}", _GLIBCXX_USE_CXX11_ABI)};
}

CompiledSource Compiler::compile_with(const fs::path& source, const Paths& roots, const std::string& setter) const {
  const Words flags = flags_ + Words{"-DTILINGCALC_SETTER=TILINGCALC_" + setter + "_SETTER"};
  Words job = command_ + flags + Words{"-x", "c++", source};
  for (const fs::path& root : roots) job.push_back("-I" + root.string());
  const ScratchFolder scratch(cache_.folder());
  const fs::path output = scratch.path() / "output";
  // Each of these options leaves macros unexpanded, which is several times as fast.
  const Words preprocess = job + Words{"-E", is_clang_ ? "-frewrite-includes" : "-fdirectives-only", "-o", output};
  const Printed preprocessed = output_of(preprocess);
  if (!missing_header(preprocessed.text).empty()) return {.source = source, .messages = preprocessed.text};

  const std::string text = content_of(output);
  CompiledSource result{
      .source = source, .folders = folders_in(text), .was_cached = true, .checks_widths = setter != "PLAIN"};
  result.folders.insert(source.parent_path());
  std::string name = digest_of(identity_ + join(flags, "\n") + digest_of(content_of(source)) + digest_of(text));
  if (result.object = cache_.find(name + ".o"); !result.object.empty()) return result;
  if (const fs::path errors = cache_.find(name + ".errors"); !errors.empty()) {
    const std::string messages = content_of(errors);
    result.messages = messages.substr(0, messages.rfind('\n'));
    return result;
  }

  result.was_cached = false;
  const Printed compiled = output_of(job + Words{"-g1", "-c", "-o", scratch.path() / "object"});
  // A file that was saved meanwhile may not be what was compiled. The result then gets a name that no lookup finds.
  if (!output_of(preprocess).is_success || content_of(output) != text) name = scratch.path().filename();
  if (compiled.is_success) {
    result.object = cache_.keep(name + ".o", content_of(scratch.path() / "object"));
    return result;
  }
  result.messages = compiled.text;
  // A compiler that was killed, or found the disk full, may succeed next time. Such an error is called fatal or
  // internal.
  const auto says = [&](const char* words) { return compiled.text.find(words) != std::string::npos; };
  if (says(": error: ") && !says("fatal error") && !says("internal") && !says("unable to"))
    cache_.keep(name + ".errors", compiled.text);
  return result;
}

CompiledSource Compiler::compile_one(const fs::path& source) const {
  Paths roots = roots_for(source, include_roots_);
  roots.push_back(shipped_root_);
  CompiledSource result = compile_with(source, roots);
  for (std::string header; !(header = missing_header(result.messages)).empty(); result = compile_with(source, roots)) {
    const fs::path root = find_root_(header, source);
    if (root.empty() || std::ranges::count(roots, root) != 0) return result;
    roots.push_back(root);
  }
  if (!result.object.empty()) return result;
  if (result.messages.find("::set_") != std::string::npos || result.messages.find(" linkage") != std::string::npos) {
    for (const char* setter : {"SINGLE", "PLAIN"}) {
      if (CompiledSource other = compile_with(source, roots, setter); !other.object.empty()) return other;
    }
  }
  // The repository's headers have hidden ours of the same names so far, but the vendor's build takes the toolkit's.
  roots.insert(roots.begin(), shipped_root_);
  const CompiledSource with_ours_first = compile_with(source, roots);
  return with_ours_first.object.empty() ? result : with_ours_first;
}

std::vector<CompiledSource> Compiler::compile(const Paths& sources) const {
  std::vector<CompiledSource> results(sources.size());
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t i = next++; i < sources.size(); i = next++) results[i] = compile_one(sources[i]);
  };
  const size_t cores = std::clamp<size_t>(std::thread::hardware_concurrency(), 1, kMostCompilers);
  std::vector<std::future<void>> workers(std::min(cores, sources.size()));
  for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
  for (std::future<void>& worker : workers) worker.get();
  return results;
}

fs::path Compiler::link(const Paths& objects) const {
  const Words operands = Words(objects.begin(), objects.end()) + checking_link_flags();
  const std::string name = digest_of(join(operands, "\n")) + ".so";
  if (fs::path library = cache_.find(name); !library.empty()) return library;
  const ScratchFolder scratch(cache_.folder());
  const fs::path linked = scratch.path() / "library";
  if (!run_process(command_ + Words{"-shared", "-Wl,--gc-sections", "-o", linked} + operands).is_success()) {
    throw InputError("the sources compile, but do not link together");
  }
  return cache_.keep(name, content_of(linked));
}

}  // namespace tilingcalc
