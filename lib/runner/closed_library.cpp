#include "tilingcalc/runner/closed_library.hpp"

#include <fmt/core.h>

#include <array>
#include <string_view>

#include "tilingcalc/runner/symbols.hpp"

namespace tilingcalc {
namespace {

struct ClosedFunction {
  // Repositories put these in one namespace or another, so a function is known by its name and a part of its signature.
  std::string_view name, signature_part;
  // What the stand-in returns. A function that would choose the tiling has no answer, and stops the call.
  std::string_view answer;
};

constexpr std::array kClosedFunctions{
    ClosedFunction{"TilingPrepareForOpCache", "gert::Tiling", "true"},
    // The bank of tuned tilings is empty, as it is in a new install.
    ClosedFunction{"QueryBank", "TuningTilingDef", "1"},
    ClosedFunction{"RegisterTilingData", "TuningTilingClassFactory", "0"},
    ClosedFunction{"OpBankKeyFuncRegistry", "tuningtiling::", "0"},
    ClosedFunction{"OpBankKeyFuncRegistryV2", "tuningtiling::", "0"},
    ClosedFunction{"CheckSupportConditionQbmm", "", "false"},
    ClosedFunction{"GenTiling", "CacheTilingData", ""},
    ClosedFunction{"GenWqbmmTiling", "", ""},
    ClosedFunction{"GetTbeTiling", "gert::TilingContext", ""},
};

}  // namespace

std::string closed_library_stand_in(const std::string& symbol) {
  const std::string name = defining_word(symbol), signature = demangled(symbol);
  for (const ClosedFunction& function : kClosedFunctions) {
    if (name != function.name || signature.find(function.signature_part) == std::string::npos) continue;
    // The file name makes it count as one of our headers, so that a finding names the line that called it.
    // With C linkage, a function's name is its symbol. The stand-in reads no arguments, so it needs none of their
    // types.
    const std::string answer = function.answer.empty() ? fmt::format("tilingcalc_needs_closed_library(\"{}\")", name)
                                                       : std::string(function.answer);
    return fmt::format(
        "#line 1 \"/cann/include/stand-in\"\nextern \"C\" long tilingcalc_needs_closed_library(const char*);\nextern "
        "\"C\" long {}() {{ return {}; }}\n",
        symbol, answer);
  }
  return "";
}

}  // namespace tilingcalc
