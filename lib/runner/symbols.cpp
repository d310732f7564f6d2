#include "tilingcalc/runner/symbols.hpp"

#include <cxxabi.h>
#include <dlfcn.h>

#include <memory>
#include <utility>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/runner/process.hpp"

namespace tilingcalc {
namespace {

// Gives the symbols whose letter in nm's listing is among `kinds`.
Symbols listed_by_nm(std::vector<std::string> arguments, std::string_view kinds) {
  arguments.insert(arguments.begin(), {"nm", "--portability"});
  const Printed listing = output_of(arguments);
  if (!listing.is_success) throw InputError("nm failed", trim(listing.text));
  Symbols symbols;
  for (const std::string_view line : split(listing.text, '\n')) {
    const std::vector<std::string_view> words = split(line, ' ');
    if (words.size() > 1 && words[1].size() == 1 && kinds.find(words[1]) != std::string_view::npos)
      symbols.emplace(words[0]);
  }
  return symbols;
}

}  // namespace

Symbols defined_symbols(const std::vector<std::filesystem::path>& objects, bool weak_too) {
  std::vector<std::string> arguments{"--extern-only"};
  arguments.insert(arguments.end(), objects.begin(), objects.end());
  return listed_by_nm(arguments, weak_too ? "BDGRSTVWu" : "BDGRST");
}

Symbols unresolved_symbols(const std::filesystem::path& library) {
  Symbols symbols = listed_by_nm({"--dynamic", "--undefined-only", library}, "U");
  // The linker has given a version to each that it found in a system library.
  std::erase_if(symbols, [](const std::string& symbol) {
    return symbol.find('@') != std::string::npos || dlsym(RTLD_DEFAULT, symbol.c_str()) != nullptr;
  });
  return symbols;
}

std::string demangled(const std::string& symbol) {
  const std::unique_ptr<char, decltype(&std::free)> name(abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr),
                                                         std::free);
  return name ? name.get() : symbol;
}

std::string defining_word(const std::string& symbol) {
  std::string name = symbol.starts_with("_Z") ? demangled(symbol) : symbol;
  // A C++ operator can be written with or without spaces, so only the word "operator" is certain.
  if (const size_t at = name.find("operator"); at != std::string::npos && !is_in_name(name[at + 8])) return "operator";
  std::string word, last;
  int depth = 0;
  for (const char c : name + "(") {
    depth += c == '<' || c == '[' ? 1 : 0;
    if (depth == 0 && is_in_name(c)) {
      word += c;
    } else if (!word.empty()) {
      last = std::exchange(word, "");
    }
    if (depth == 0 && c == '(') break;
    depth -= c == '>' || c == ']' ? 1 : 0;
  }
  return last;
}

}  // namespace tilingcalc
