#include "tilingcalc/runner/compile.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <future>
#include <set>
#include <thread>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/file.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/runner/process.hpp"
#include "tilingcalc/runner/sources.hpp"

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

// So that the compiler cannot take it for an option or a file of options.
std::string as_operand(const fs::path& path) {
  return path.string().find_first_of("-@=") == 0 ? "./" + path.string() : path.string();
}

std::vector<fs::path> include_folders(const Sources& sources, const std::vector<fs::path>& files) {
  std::vector<fs::path> folders;
  for (const std::string& folder : sources.include_folders) {
    if (!fs::is_directory(folder)) throw InputError("-I " + printable(folder), "no such folder");
    folders.emplace_back(folder);
  }
  for (const std::string& path : sources.paths) {
    if (fs::is_directory(path)) folders.emplace_back(path);
  }
  for (const fs::path& file : files) {
    const fs::path folder = file.has_parent_path() ? file.parent_path() : ".";
    if (std::ranges::count(folders, folder) == 0) folders.push_back(folder);
  }
  return folders;
}

struct Recipe {
  Words compiler;
  Words flags;
  std::vector<fs::path> files;
  std::string digest;
};

// A new header can hide one that is further along the search path, so the headers' names count.
std::string header_names(const fs::path& folder) {
  std::set<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == ".h" || entry.path().extension() == ".hpp") names.insert(entry.path().filename());
  }
  return join(Words(names.begin(), names.end()), "/");
}

Recipe recipe_for(const Sources& sources, const Cache& cache) {
  Recipe recipe{.compiler = compiler_command(), .files = source_files(sources.paths)};
  const fs::path shipped = cache.shipped_include_root();
  // Unoptimised, since a tiling function runs once. Hidden symbols in sections of their own let the linker drop
  // functions that nothing calls, and with them whatever they need from the rest of their repository.
  recipe.flags = {"-std=c++17",
                  "-O0",
                  "-w",
                  "-fpermissive",
                  "-fPIC",
                  "-Wno-narrowing",
                  "-fvisibility=hidden",
                  "-ffunction-sections",
                  "-fdata-sections",
                  "-isystem",
                  shipped,
                  "-include",
                  shipped / "base/standard_headers.h"};
  for (const std::string& definition : sources.definitions) recipe.flags.push_back("-D" + definition);

  // Which compiler it is does not count: any gives a library that does the same.
  Words parts(recipe.compiler.begin() + 1, recipe.compiler.end());
  for (const fs::path& folder : include_folders(sources, recipe.files)) {
    recipe.flags.push_back("-I" + as_operand(folder));
    parts.push_back(header_names(folder));
  }
  parts.insert(parts.end(), recipe.files.begin(), recipe.files.end());
  recipe.digest = digest_of(join(parts + recipe.flags, "\n"));
  return recipe;
}

// Empty when one of the files is gone.
std::string contents_digest(const Recipe& recipe, const Words& inputs) {
  std::string digests = recipe.digest;
  for (const std::string& input : inputs) {
    if (!fs::is_regular_file(input)) return "";
    digests += input + '\n' + digest_of(read_file(input));
  }
  return digest_of(digests);
}

// Compiles into `scratch`, several files at a time, and returns the objects.
Words compile_objects(const Recipe& recipe, const fs::path& scratch) {
  Words objects;
  for (size_t i = 0; i < recipe.files.size(); ++i) objects.push_back(scratch / fmt::format("{}.o", i));
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t i = next++; i < objects.size(); i = next++) {
      const Words job{"-MMD",     "-MT", "object", "-MF", objects[i] + ".d",          "-o",
                      objects[i], "-c",  "-x",     "c++", as_operand(recipe.files[i])};
      if (run_process(recipe.compiler + recipe.flags + job).is_success()) continue;
      next = objects.size();
      throw InputError(printable(recipe.files[i].string()), "does not compile");
    }
  };
  const size_t cores = std::clamp<size_t>(std::thread::hardware_concurrency(), 1, kMostCompilers);
  std::vector<std::future<void>> workers(std::min(cores, objects.size()));
  for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
  for (std::future<void>& worker : workers) worker.get();
  return objects;
}

fs::path build(const Recipe& recipe, const Cache& cache, const fs::path& list_path) {
  const ScratchFolder scratch(cache.folder());
  const auto start = fs::file_time_type::clock::now();
  const Words objects = compile_objects(recipe, scratch.path());
  const fs::path linked = scratch.path() / "operator.so";
  if (!run_process(recipe.compiler + Words{"-shared", "-Wl,--gc-sections", "-o", linked} + objects).is_success()) {
    throw InputError("the sources compile, but do not link together");
  }

  std::set<std::string> read;
  for (const std::string& object : objects) {
    for (std::string& input : prerequisites_in(read_file(object + ".d"))) read.insert(std::move(input));
  }
  const Words inputs(read.begin(), read.end());
  std::string name = contents_digest(recipe, inputs);
  // A file that was saved meanwhile may not be what was compiled: such a library gets a name that no lookup finds.
  const auto was_saved = [&](const std::string& input) {
    const auto time = fs::last_write_time(input);
    return time >= start && time <= fs::file_time_type::clock::now();
  };
  if (name.empty() || std::ranges::any_of(inputs, was_saved)) name = scratch.path().filename();

  fs::path library = cache.folder() / (name + ".so");
  fs::rename(linked, library);
  write_file(scratch.path() / "inputs", join(inputs, "\n"));
  fs::rename(scratch.path() / "inputs", list_path);
  return library;
}

}  // namespace

fs::path compile(const Sources& sources, const Cache& cache) {
  const Recipe recipe = recipe_for(sources, cache);
  const fs::path list_path = cache.folder() / (recipe.digest + ".inputs");
  if (fs::exists(list_path)) {
    const std::string list = read_file(list_path);
    const std::vector<std::string_view> inputs = split(list, '\n');
    fs::path library = cache.folder() / (contents_digest(recipe, {inputs.begin(), inputs.end()}) + ".so");
    if (fs::exists(library)) return library;
  }
  return build(recipe, cache, list_path);
}

}  // namespace tilingcalc
