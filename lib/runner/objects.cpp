#include "tilingcalc/runner/objects.hpp"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <thread>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/file.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/platform/profile.hpp"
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

}  // namespace

Compiler::Compiler(const Cache& cache, Paths include_roots, const Words& definitions)
    : cache_(cache), command_(compiler_command()), include_roots_(std::move(include_roots)) {
  // Ours come last, so that a repository's headers of the same names win.
  const fs::path shipped = include_roots_.emplace_back(cache.shipped_include_root());
  // Unoptimised, since a tiling function runs once, and with line tables for a crash. Hidden symbols in sections of
  // their own let the linker drop functions that nothing calls, and with them whatever they need from elsewhere.
  flags_ = {"-std=c++17",
            "-O0",
            "-g1",
            "-w",
            "-fpermissive",
            "-fPIC",
            "-Wno-narrowing",
            "-fvisibility=hidden",
            "-ffunction-sections",
            "-fdata-sections",
            "-include",
            shipped / "base/standard_headers.h"};
  for (const std::string& definition : definitions) flags_.push_back("-D" + definition);
}

// Where architectures have headers of one name, a source gets that of its own folder's.
Words Compiler::flags_for(const fs::path& source) const {
  const fs::path arch = source.parent_path().filename();
  Paths roots = include_roots_;
  if (is_arch_folder(arch)) {
    const auto is_arch = [](const fs::path& root) { return is_arch_folder(root.filename()); };
    std::stable_partition(std::ranges::find_if(roots, is_arch), roots.end(),
                          [&](const fs::path& root) { return root.filename() == arch; });
  }
  Words flags = flags_;
  for (const fs::path& root : roots) flags.push_back("-I" + root.string());
  return flags;
}

// A new header can hide this one, so it also counts which of the roots have a file of its name.
std::string Compiler::state_of(const std::string& input) {
  const std::scoped_lock lock(mutex_);
  const auto [entry, is_new] = states_.try_emplace(input);
  std::error_code ignored;
  if (!is_new || !fs::is_regular_file(input, ignored)) return entry->second;
  std::string state = input + '\n' + digest_of(read_file(input));
  for (const fs::path& root : include_roots_) {
    if (!input.starts_with(root.string() + "/")) continue;
    const std::string name = input.substr(root.string().size() + 1);
    for (const fs::path& other : include_roots_) state += fs::exists(other / name, ignored) ? '1' : '0';
  }
  return entry->second = state;
}

std::string Compiler::object_name(const std::string& recipe, const Words& inputs) {
  std::string states = recipe;
  for (const std::string& input : inputs) {
    const std::string state = state_of(input);
    if (state.empty()) return "";
    states += state;
  }
  return digest_of(states) + ".o";
}

CompiledSource Compiler::compile_one(const fs::path& source) {
  const Words job = flags_for(source) + Words{"-c", "-x", "c++", source};
  // Which compiler it is does not count: any gives an object that does the same.
  const std::string recipe = digest_of(join(Words(command_.begin() + 1, command_.end()) + job, "\n"));
  CompiledSource result{source};
  if (const fs::path list = cache_.find(recipe + ".inputs"); !list.empty()) {
    const std::string text = read_file(list);
    for (const std::string_view input : split(text, '\n')) result.inputs.emplace_back(input);
    result.object = cache_.find(object_name(recipe, result.inputs));
    result.was_cached = !result.object.empty();
    if (result.was_cached) return result;
  }

  const ScratchFolder scratch(cache_.folder());
  const fs::path object = scratch.path() / "object", rule = scratch.path() / "rule";
  const Printed printed = output_of(command_ + Words{"-MMD", "-MT", "object", "-MF", rule, "-o", object} + job);
  if (!printed.is_success) return {.source = source, .messages = printed.text};
  result.inputs = prerequisites_in(read_file(rule));
  std::string name = object_name(recipe, result.inputs);
  // A file that was saved meanwhile may not be what was compiled: such an object gets a name that no lookup finds.
  const auto was_saved = [&](const std::string& input) {
    const auto time = fs::last_write_time(input);
    return !input.starts_with(cache_.folder().string()) && time > start_ && time <= fs::file_time_type::clock::now();
  };
  if (name.empty() || std::ranges::any_of(result.inputs, was_saved)) name = scratch.path().filename().string() + ".o";
  result.object = cache_.keep(object, name);
  write_file(rule, join(result.inputs, "\n"));
  cache_.keep(rule, recipe + ".inputs");
  return result;
}

std::vector<CompiledSource> Compiler::compile(const Paths& sources) {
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
  const Words operands(objects.begin(), objects.end());
  const std::string name = digest_of(join(operands, "\n")) + ".so";
  if (fs::path library = cache_.find(name); !library.empty()) return library;
  const ScratchFolder scratch(cache_.folder());
  const fs::path linked = scratch.path() / "library";
  if (!run_process(command_ + Words{"-shared", "-Wl,--gc-sections", "-o", linked} + operands).is_success()) {
    throw InputError("the sources compile, but do not link together");
  }
  return cache_.keep(linked, name);
}

std::vector<std::string> prerequisites_in(std::string_view rule) {
  std::vector<std::string> names(1);
  for (size_t i = rule.find(':') + 1; i < rule.size(); ++i) {
    const char next = i + 1 < rule.size() ? rule[i + 1] : '\0';
    if ((rule[i] == '\\' && (next == ' ' || next == '\t' || next == '#')) || (rule[i] == '$' && next == '$')) {
      names.back() += rule[++i];
    } else if (rule[i] == ' ' || rule[i] == '\n' || (rule[i] == '\\' && next == '\n')) {
      names.emplace_back();
    } else {
      names.back() += rule[i];
    }
  }
  std::erase(names, "");
  return names;
}

}  // namespace tilingcalc
