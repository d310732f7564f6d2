#include "tilingcalc/runner/sources.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/file.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/platform/profile.hpp"
#include "tilingcalc/runner/repository.hpp"

namespace tilingcalc {
namespace {

namespace fs = std::filesystem;

// No operator has this many sources, so more mean that a whole repository was named by mistake.
constexpr size_t kMostSources = 200;

bool is_passed_over(const fs::path& folder) {
  const std::string name = folder.filename();
  return name.starts_with('.') || name.starts_with("build") || name == "test" || name == "tests";
}

bool has_line(std::string_view code, const std::function<bool(std::string_view)>& is_wanted) {
  return std::ranges::any_of(split(code, '\n'), [&](std::string_view line) {
    line = trim(line.substr(0, line.find("//")));
    return !line.starts_with("/*") && !line.starts_with('*') && is_wanted(line);
  });
}

bool is_api_side(const fs::path& file, std::string_view code) {
  const auto includes_opdev = [](std::string_view line) {
    return line.starts_with('#') && line.find("opdev/") != std::string_view::npos;
  };
  return !registers_tiling(code) && (file.filename().string().starts_with("aclnn_") || has_line(code, includes_opdev));
}

// The first architecture folder in a path, or nothing.
std::string arch_in(const fs::path& path) {
  const auto part = std::find_if(path.begin(), path.end(), [](const fs::path& name) { return is_arch_folder(name); });
  return part == path.end() ? "" : part->string();
}

struct FoundSource {
  fs::path path;
  // Its architecture folder, if that lies below the folder that the user named.
  std::string arch;
};

struct FoundSources {
  std::vector<FoundSource> files;
  Paths named_folders, operator_folders;
  // All of their text.
  std::string code;
  std::set<std::string> own_types;
};

void add_once(Paths& paths, const fs::path& path) {
  if (std::ranges::count(paths, path) == 0) paths.push_back(path);
}

// The folder that holds op_host or op_tiling. Without such a folder, it is the named one.
fs::path operator_folder_of(const fs::path& named) {
  for (fs::path folder = named; folder.has_relative_path(); folder = folder.parent_path()) {
    if (fs::is_directory(folder / "op_host")) return folder;
    if (folder.filename() == "op_tiling" && folder.parent_path().filename() != "op_host") return folder.parent_path();
    if (!passes_through(folder, kHostFolders)) break;
  }
  return named;
}

Paths sources_of_folder(const fs::path& folder, const std::string& as_named) {
  Paths files;
  const bool is_operator = fs::is_directory(folder / "op_host");
  for (const fs::path& part : is_operator ? Paths{folder / "op_host", folder / "op_tiling"} : Paths{folder}) {
    if (fs::is_directory(part)) std::ranges::move(sources_under(part, kMostSources), std::back_inserter(files));
  }
  if (files.empty()) throw InputError(printable(as_named), "no .cpp, .cc or .cxx file in this folder");
  if (files.size() > kMostSources) {
    throw InputError(printable(as_named),
                     fmt::format("more than {} sources; name one operator's folder", kMostSources));
  }
  return files;
}

bool has_host_folder(const fs::path& folder) {
  return fs::is_directory(folder / "op_host") || fs::is_directory(folder / "op_tiling");
}

void add_sources(FoundSources& found, const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    const bool is_folder = fs::is_directory(path);
    if (!is_folder && !fs::is_regular_file(path)) throw InputError(printable(path), "no such file or folder");
    const fs::path folder = fs::canonical(is_folder ? fs::path(path) : fs::absolute(path).parent_path());
    add_once(found.named_folders, folder);
    add_once(found.operator_folders, operator_folder_of(folder));
    for (const fs::path& file :
         is_folder ? sources_of_folder(folder, path) : Paths{folder / fs::path(path).filename()}) {
      const auto is_same = [&](const FoundSource& other) { return fs::equivalent(file, other.path); };
      if (std::ranges::any_of(found.files, is_same)) continue;
      found.files.push_back({file, arch_in(file.lexically_relative(folder))});
      found.code += read_file(file) + "\n";
    }
  }
}

// An operator may leave its tiling to another folder of its repository, which is then built too.
FoundSources find_sources(const std::vector<std::string>& paths) {
  FoundSources found;
  add_sources(found, paths);
  found.own_types = types_given_to("OP_ADD", found.code);
  const fs::path own_folder = found.operator_folders.at(0);
  if (found.own_types.size() != 1 || registers_tiling(found.code) || !has_host_folder(own_folder)) return found;
  const std::string& type = *found.own_types.begin();
  std::set<std::string> folders;
  for (const fs::path& file : sources_registering(own_folder, type, "Tiling"))
    folders.insert(operator_folder_of(file.parent_path()));
  if (folders.size() > 1) {
    throw InputError(
        fmt::format("the tiling of {} is registered in {} and in {}; add the right one with a second --source", type,
                    shown_path(*folders.begin()), shown_path(*folders.rbegin())));
  }
  add_sources(found, {folders.begin(), folders.end()});
  return found;
}

// The vendor keeps InferDataType in op_graph, and the InferShape of a family of operators in one folder beside them.
Paths infer_sources_of(const FoundSources& found, const fs::path& folder) {
  Paths files = sources_under(folder / "op_graph", kMostSources);
  std::erase_if(files, [](const fs::path& file) { return read_file(file).find(".Infer") == std::string::npos; });
  if (found.own_types.size() != 1 || found.code.find(".InferShape(") != std::string::npos ||
      found.code.find("SetInferShape(") != std::string::npos)
    return files;
  const Paths elsewhere = sources_registering(folder, *found.own_types.begin(), "InferShape");
  if (elsewhere.size() == 1) files.push_back(elsewhere.front());
  return files;
}

void sort_by_architecture(const std::vector<FoundSource>& files, std::span<const std::string> arch_folders,
                          const Sources& sources, SourceChoice& choice) {
  std::map<std::string, Paths> by_arch;
  std::set<std::string> registering;
  for (const auto& [path, arch] : files) {
    const std::string code = read_file(path);
    if (is_api_side(path, code)) {
      sources.tell(fmt::format("left out {}: it is of the aclnn API", shown_path(path)));
      continue;
    }
    by_arch[arch].push_back(path);
    if (registers_tiling(code)) registering.insert(arch);
  }
  const auto first_present =
      std::ranges::find_if(arch_folders, [&](const std::string& arch) { return by_arch.contains(arch); });
  const std::string own = first_present == arch_folders.end() ? "" : *first_present;
  const bool own_registers = registering.contains(own) || registering.contains("");
  if (!own_registers && own.empty() && !registering.empty()) {
    throw InputError(fmt::format("the operator has a tiling only in {}, and none for this chip{}",
                                 join(std::vector(registering.begin(), registering.end())),
                                 arch_folders.empty() ? "" : ", whose folder is " + join_or(arch_folders)));
  }
  for (const auto& [arch, paths] : by_arch) {
    const bool is_taken = arch.empty() || arch == own || (!own_registers && registering.contains(arch));
    const bool is_for_other_chips = registering.size() > 1 || registering.contains(arch);
    Paths& kind = is_taken ? choice.taken : is_for_other_chips ? choice.spares : choice.companions;
    kind.insert(kind.end(), paths.begin(), paths.end());
  }
  if (choice.taken.empty()) std::swap(choice.taken, choice.companions);
}

void add_root(SourceChoice& choice, const fs::path& folder) {
  if (std::error_code ignored; fs::is_directory(folder, ignored)) add_once(choice.include_roots, folder);
}

}  // namespace

bool is_cpp_source(const fs::path& path) {
  const std::string extension = fold(path.extension().string());
  return extension == ".cpp" || extension == ".cc" || extension == ".cxx";
}

std::string shown_path(const fs::path& path) {
  const std::string relative = path.lexically_normal().lexically_relative(fs::current_path());
  return printable(relative.empty() || relative.starts_with("..") ? path.lexically_normal().string() : relative);
}

Paths files_under(const fs::path& folder, size_t most, const std::function<bool(const fs::path&)>& is_wanted) {
  Paths files;
  std::error_code ignored;
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, ignored), end;
       entry != end && files.size() <= most; entry.increment(ignored)) {
    if (entry->is_directory(ignored) && is_passed_over(entry->path())) entry.disable_recursion_pending();
    const bool is_hidden = entry->path().filename().string().starts_with('.');
    if (entry->is_regular_file(ignored) && !is_hidden && is_wanted(entry->path())) files.push_back(entry->path());
  }
  std::ranges::sort(files);
  return files;
}

// op_api holds the aclnn layer, which needs the runtime.
Paths sources_under(const fs::path& folder, size_t most) {
  return files_under(folder, most, [&](const fs::path& file) {
    return is_cpp_source(file) && file.native().find("/op_api/", folder.native().size()) == std::string::npos;
  });
}

std::set<std::string> types_given_to(std::string_view macro, std::string_view code) {
  std::set<std::string> types;
  has_line(code, [&](std::string_view line) {
    const size_t at = line.find(macro);
    const std::string_view rest =
        at == std::string_view::npos || line.starts_with('#') ? "" : trim(line.substr(at + macro.size()));
    if (rest.starts_with('(')) types.emplace(trim(rest.substr(1, rest.find_first_of(",)") - 1)));
    return false;
  });
  return types;
}

bool registers_tiling(std::string_view code) {
  return has_line(code, [](std::string_view line) {
    return line.starts_with("IMPL_OP_OPTILING") || line.find(".Tiling(") != std::string_view::npos ||
           line.find(".SetTiling(") != std::string_view::npos;
  });
}

bool depends_on_chip(const Sources& sources) {
  const FoundSources found = find_sources(sources.paths);
  bool has_arch = std::ranges::any_of(found.files, [](const FoundSource& file) { return !file.arch.empty(); });
  for (const fs::path& folder : found.operator_folders) {
    std::error_code no_such_folder;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder / "op_kernel", no_such_folder)) {
      has_arch = has_arch || is_arch_folder(entry.path().filename());
    }
  }
  return has_arch;
}

SourceChoice choose_sources(const Sources& sources, std::span<const std::string> arch_folders) {
  const FoundSources found = find_sources(sources.paths);
  SourceChoice choice{.own_types = found.own_types};
  sort_by_architecture(found.files, arch_folders, sources, choice);

  for (const std::string& folder : sources.include_folders) {
    if (!fs::is_directory(folder)) throw InputError("-I " + printable(folder), "no such folder");
    add_root(choice, fs::canonical(folder));
  }
  for (const fs::path& folder : found.named_folders) add_root(choice, folder);
  for (const fs::path& file : choice.taken) add_root(choice, file.parent_path());
  for (const fs::path& folder : found.operator_folders) {
    for (const fs::path& part : {folder / "op_host", folder / "op_kernel"}) {
      add_root(choice, part);
      for (const std::string& arch : arch_folders) add_root(choice, part / arch);
    }
    if (!has_host_folder(folder)) continue;
    add_root(choice, folder);
    const Repository repository = repository_of(folder);
    for (const fs::path& root : repository.include_roots) add_root(choice, root);
    for (const fs::path& shared : repository.shared_folders) add_once(choice.shared_folders, shared);
    if (choice.operator_folders.empty()) choice.infer_sources = infer_sources_of(found, folder);
    choice.operator_folders.push_back(folder);
  }
  // A header that only another architecture has is found last.
  for (const FoundSource& file : found.files) {
    add_root(choice, file.path.parent_path());
    for (const fs::path& folder : found.operator_folders) {
      if (!file.arch.empty()) add_root(choice, folder / "op_kernel" / file.arch);
    }
  }
  return choice;
}

}  // namespace tilingcalc
