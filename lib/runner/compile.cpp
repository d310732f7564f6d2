#include "tilingcalc/runner/compile.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/file.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/runner/closed_library.hpp"
#include "tilingcalc/runner/missing.hpp"
#include "tilingcalc/runner/objects.hpp"
#include "tilingcalc/runner/repository.hpp"
#include "tilingcalc/runner/symbols.hpp"

namespace tilingcalc {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMostSharedSources = 2000;

[[noreturn]] void refuse_source(const CompiledSource& failed, const std::string& why_needed = "") {
  if (const std::string owner = explain_compile_failure(failed.messages); !owner.empty()) {
    fmt::print(stderr, "tilingcalc: {}\n", printable(owner));
  }
  fmt::print(stderr, "{}", failed.messages);
  throw InputError(shown_path(failed.source), "does not compile" + why_needed);
}

class OperatorBuild {
 public:
  OperatorBuild(const Sources& sources, std::span<const std::string> arch_folders, const Cache& cache)
      : sources_(sources),
        cache_(cache),
        choice_(choose_sources(sources, arch_folders)),
        repository_(choice_.operator_folders.empty() ? Repository() : repository_of(choice_.operator_folders.front())),
        compiler_(cache, choice_.include_roots, sources.definitions,
                  [this, arch_folders](const std::string& header, const fs::path& source) {
                    fs::path root = root_of_header(repository_, header, source, arch_folders);
                    const std::scoped_lock lock(telling_);
                    if (!root.empty())
                      sources_.tell(fmt::format("include root {}, for {}", shown_path(root), printable(header)));
                    return root;
                  }) {}

  BuiltOperator run() {
    for (const fs::path& root : choice_.include_roots) sources_.tell("include root " + shown_path(root));
    built_.own_types.assign(choice_.own_types.begin(), choice_.own_types.end());
    take_own_sources();
    take_companions();
    if (link_with_what_it_needs(true)) take_infer_sources();
    for (const fs::path& spare : choice_.spares) {
      if (!taken_.contains(spare)) sources_.tell(fmt::format("left out {}: it is for another chip", shown_path(spare)));
    }
    return built_;
  }

 private:
  void take(const CompiledSource& compiled, const std::string& why = "") {
    sources_.tell(
        fmt::format("took {}{} ({})", shown_path(compiled.source), why, compiled.was_cached ? "cached" : "compiled"));
    objects_.push_back(compiled.object);
    taken_.insert(compiled.source);
    header_folders_.insert(compiled.folders.begin(), compiled.folders.end());
    if (!compiled.checks_widths)
      built_.notes.push_back(shown_path(compiled.source) +
                             " does not compile with the check for field-width, so it runs without");
  }

  // Returns whether every symbol was found. The loader reports one that was not.
  bool link_with_what_it_needs(bool is_required) {
    while (true) {
      built_.library = compiler_.link(objects_);
      const Symbols needed = unresolved_symbols(built_.library);
      if (!stand_in_for(needed) && !borrow_for(needed, is_required)) return needed.empty();
    }
  }

  void take_infer_sources() {
    for (const CompiledSource& compiled : compiler_.compile(choice_.infer_sources)) {
      if (taken_.contains(compiled.source)) continue;
      const auto before = std::tuple(objects_, taken_, built_);
      if (!compiled.object.empty()) take(compiled, ", for its infer functions");
      if (!compiled.object.empty() && link_with_what_it_needs(false)) continue;
      std::tie(objects_, taken_, built_) = before;
      sources_.tell(fmt::format("left out {}: it does not build", shown_path(compiled.source)));
    }
  }

  // The repository's own definitions of these only look for CANN's library, and answer wrongly without it.
  bool stand_in_for(const Symbols& needed) {
    std::string code;
    for (const std::string& symbol : needed) {
      const std::string stand_in = closed_library_stand_in(symbol);
      if (!stand_in.empty()) sources_.tell("stood in for " + demangled(symbol) + ", of CANN's closed library");
      code += stand_in;
    }
    if (code.empty()) return false;
    const CompiledSource compiled = compiler_.compile({cache_.keep(digest_of(code) + ".cpp", code)}).front();
    if (compiled.object.empty()) refuse_source(compiled);
    objects_.push_back(compiled.object);
    return true;
  }

  void take_own_sources() {
    for (const CompiledSource& compiled : compiler_.compile(choice_.taken)) {
      if (!compiled.object.empty()) {
        take(compiled);
      } else if (missing_header(compiled.messages).find("opdev/") != std::string::npos && choice_.taken.size() > 1 &&
                 !registers_tiling(read_file(compiled.source))) {
        sources_.tell(
            fmt::format("left out {}: through its headers, it is of the aclnn API", shown_path(compiled.source)));
      } else {
        refuse_source(compiled);
      }
    }
    if (objects_.empty())
      throw InputError("every source is of the aclnn API, which needs CANN and has no tiling function");
  }

  void take_companions() {
    if (choice_.companions.empty()) return;
    Symbols defined = defined_symbols(objects_, false);
    for (const CompiledSource& compiled : compiler_.compile(choice_.companions)) {
      const Symbols own = compiled.object.empty() ? Symbols() : defined_symbols({compiled.object}, false);
      const bool repeats =
          std::ranges::any_of(own, [&](const std::string& symbol) { return defined.contains(symbol); });
      if (compiled.object.empty() || repeats) {
        choice_.spares.push_back(compiled.source);
        tried_.emplace(compiled.source, compiled);
        continue;
      }
      defined.insert(own.begin(), own.end());
      take(compiled, ", since the operator registers once for all chips");
    }
  }

  // A missing symbol is sought in the operator's other files, those beside a header that it includes, and the
  // repository's shared ones.
  Paths borrowable() const {
    Paths files = choice_.spares;
    // In a project of its own, only what the user named may be compiled.
    for (const fs::path& folder : repository_.top.empty() ? std::set<fs::path>() : header_folders_) {
      std::error_code is_gone;
      const std::set<fs::path> beside(fs::directory_iterator(folder, is_gone), {});
      std::ranges::copy_if(beside, std::back_inserter(files), is_cpp_source);
    }
    for (const fs::path& folder : choice_.shared_folders) {
      std::ranges::move(sources_under(folder, kMostSharedSources), std::back_inserter(files));
    }
    std::erase_if(files, [&](const fs::path& file) { return taken_.contains(file); });
    return files;
  }

  // Gives the source that defines the symbol, or else one that may and does not compile, or else null.
  const CompiledSource* source_of(const std::string& symbol, const Paths& files) {
    const std::string word = defining_word(symbol);
    const CompiledSource* failed = nullptr;
    for (const fs::path& file : files) {
      if (!texts_.contains(file)) texts_.emplace(file, read_file(file));
      if (texts_.at(file).find(word) == std::string::npos) continue;
      if (!tried_.contains(file)) tried_.emplace(file, compiler_.compile({file}).front());
      const CompiledSource& compiled = tried_.at(file);
      if (compiled.object.empty()) {
        if (failed == nullptr) failed = &compiled;
        continue;
      }
      if (!symbols_.contains(file)) symbols_.emplace(file, defined_symbols({compiled.object}, true));
      if (symbols_.at(file).contains(symbol)) return &compiled;
    }
    return failed;
  }

  // Returns whether it found anything.
  bool borrow_for(const Symbols& needed, bool is_required) {
    const Paths files = needed.empty() ? Paths() : borrowable();
    const size_t before = objects_.size();
    for (const std::string& symbol : needed) {
      const CompiledSource* source = source_of(symbol, files);
      if (source == nullptr || taken_.contains(source->source) || (source->object.empty() && !is_required)) continue;
      if (source->object.empty()) refuse_source(*source, ", and no other source defines " + demangled(symbol));
      take(*source, ", for " + demangled(symbol));
      built_.borrowed.push_back(source->source);
    }
    return objects_.size() > before;
  }

  const Sources& sources_;
  const Cache& cache_;
  SourceChoice choice_;
  Repository repository_;
  std::mutex telling_;
  Compiler compiler_;
  Paths objects_;
  std::set<fs::path> taken_, header_folders_;
  // Every missing symbol is sought in the same files, so each is read, compiled and listed only once.
  std::map<fs::path, std::string> texts_;
  std::map<fs::path, CompiledSource> tried_;
  std::map<fs::path, Symbols> symbols_;
  BuiltOperator built_;
};

}  // namespace

BuiltOperator build_operator(const Sources& sources, std::span<const std::string> arch_folders, const Cache& cache) {
  return OperatorBuild(sources, arch_folders, cache).run();
}

}  // namespace tilingcalc
