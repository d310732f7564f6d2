#include "tilingcalc/cann/template_key.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <map>
#include <optional>

#include "ascendc/host_api/tiling/template_argument.h"
#include "graph/utils/type_utils.h"
#include "tilingcalc/cann/registry.hpp"
#include "tilingcalc/cann/tiling_scope.hpp"
#include "tilingcalc/core/text.hpp"
#include "toolchain/slog.h"

namespace tilingcalc::tpl {
namespace {

constexpr uint64_t kKeyBits = 64;

struct Kernels {
  const std::vector<Parameter>* parameters = nullptr;
  const std::vector<Selection>* selections = nullptr;
};

// It is filled before main, by the source file that declares the kernels.
std::multimap<std::string, Kernels>& declared_kernels() {
  static std::multimap<std::string, Kernels> by_source;
  return by_source;
}

// Gives a UINT's values in their order, as ranges from the lowest to the highest.
std::vector<std::pair<uint64_t, uint64_t>> ranges_in(const std::vector<Number>& listing) {
  const uint64_t mode = listing[0].value;
  std::vector<std::pair<uint64_t, uint64_t>> ranges;
  size_t next = 1;
  if (mode != ASCENDC_TPL_UI_LIST && next < listing.size()) {
    for (uint64_t count = listing[next++].value; count > 0 && next + 1 < listing.size(); --count, next += 2) {
      if (listing[next].value <= listing[next + 1].value)
        ranges.emplace_back(listing[next].value, listing[next + 1].value);
    }
  }
  for (; mode != ASCENDC_TPL_UI_RANGE && next < listing.size(); ++next)
    ranges.emplace_back(listing[next].value, listing[next].value);
  return ranges;
}

std::optional<uint64_t> position_in(const std::vector<Number>& listing, uint64_t value) {
  uint64_t position = 0;
  for (const auto& [low, high] : ranges_in(listing)) {
    if (value >= low && value <= high) return position + (value - low);
    position += high - low + 1;
  }
  return std::nullopt;
}

std::optional<uint64_t> value_at(const std::vector<Number>& listing, uint64_t position) {
  for (const auto& [low, high] : ranges_in(listing)) {
    if (position <= high - low) return low + position;
    position -= high - low + 1;
  }
  return std::nullopt;
}

// Reads a literal, or the name of a type or a format. Anything else, such as "the type of input 0", gives nothing.
std::optional<uint64_t> selected_value(std::string word) {
  std::erase_if(word, [](char c) { return c == ' ' || c == '(' || c == ')'; });
  if (word == "true" || word == "false") return word == "true";
  if (word.starts_with("C_DT_")) return ge::TypeUtils::SerialStringToDataType(word.substr(std::strlen("C_")));
  if (word.starts_with("C_FORMAT_")) return ge::TypeUtils::SerialStringToFormat(word.substr(std::strlen("C_FORMAT_")));
  char* end = nullptr;
  const uint64_t number = std::strtoull(word.c_str(), &end, 0);
  return end[std::strspn(end, "uUlL")] == '\0' ? std::optional(number) : std::nullopt;
}

// A combination that does not name the parameter, or whose values we cannot read, is taken to allow any value.
bool allows(std::string_view combination, const Parameter& parameter, uint64_t value) {
  const std::string quoted_name = fmt::format("\"{}\"", parameter.name);
  const size_t at = combination.find(quoted_name);
  if (at == std::string_view::npos) return true;
  const std::string_view rest = combination.substr(at + quoted_name.size());
  std::vector<Number> listing;
  if (parameter.listing.empty()) listing.emplace_back(ASCENDC_TPL_UI_LIST);
  for (const std::string_view word : split(rest.substr(0, rest.find('"')), ',')) {
    if (trim(word).empty()) continue;
    const std::optional<uint64_t> number = selected_value(std::string(word));
    if (!number) return true;
    listing.emplace_back(*number);
  }
  return listing.empty() || position_in(listing, value).has_value();
}

// Says which values no combination allows. It is empty if one does, or if none is listed.
std::string why_unselected(std::span<const Parameter> parameters, std::span<const Selection> selections,
                           std::span<const Number> values) {
  const Selection* last = nullptr;
  for (const Selection& selection : selections) {
    for (const std::string_view combination : split(selection.text, ';')) {
      if (combination.find('"') == std::string_view::npos) continue;
      size_t i = 0;
      while (i < values.size() && allows(combination, parameters[i], values[i].value)) ++i;
      if (i == values.size()) return "";
      last = &selection;
    }
  }
  if (last == nullptr) return "";
  std::vector<std::string> named;
  for (size_t i = 0; i < values.size(); ++i) named.push_back(fmt::format("{} {}", parameters[i].name, values[i].value));
  return fmt::format("ASCENDC_TPL_SEL at {}:{} has no combination with {}", last->file, last->line, join(named));
}

std::string why_unselected(const Kernels& kernels, uint64_t key) {
  std::vector<Number> values;
  for (const Parameter& parameter : *kernels.parameters) {
    const uint64_t rest = parameter.bits < kKeyBits ? key >> parameter.bits : 0;
    const uint64_t code = parameter.bits < kKeyBits ? key - (rest << parameter.bits) : key;
    const std::optional<uint64_t> value = parameter.listing.empty() ? code : value_at(parameter.listing, code);
    if (!value) return fmt::format("it holds no value of {} that ASCENDC_TPL_ARGS_DECL declares", parameter.name);
    values.emplace_back(*value);
    key = rest;
  }
  if (key != 0) return "it has more bits than ASCENDC_TPL_ARGS_DECL declares";
  return why_unselected(*kernels.parameters, *kernels.selections, values);
}

uint64_t with_fault(uint64_t key, const std::string& fault) {
  if (TilingScope* scope = TilingScope::current()) scope->key_faults[key] = fault;
  return key;
}

uint64_t refuse(const std::string& reason) {
  slog::print(DLOG_ERROR, "GET_TPL_TILING_KEY", "%s", reason.c_str());
  return with_fault(INVALID_TILING_KEY, reason);
}

}  // namespace

bool declare_kernels(const char* source, const char* header, const std::vector<Parameter>& parameters,
                     const std::vector<Selection>& selections) {
  // Where only one architecture's kernels are templates, the others have keys of their own.
  if (!std::filesystem::path(header).parent_path().filename().string().starts_with("arch"))
    declared_kernels().emplace(source, Kernels{&parameters, &selections});
  return true;
}

uint64_t pack_key(const std::vector<Parameter>& parameters, const std::vector<Selection>& selections,
                  std::initializer_list<Number> values) {
  const size_t count = std::min(parameters.size(), values.size());
  uint64_t key = 0, shift = 0;
  for (size_t i = 0; i < count; ++i) {
    const Parameter& parameter = parameters[i];
    const uint64_t value = values.begin()[i].value;
    const std::optional<uint64_t> code = parameter.listing.empty() ? value : position_in(parameter.listing, value);
    if (!code) return refuse(fmt::format("{} is not a declared value of {}", value, parameter.name));
    if (parameter.bits > kKeyBits - shift) return refuse(fmt::format("{} is past the key's 64 bits", parameter.name));
    if (shift < kKeyBits) key |= *code << shift;
    shift += parameter.bits;
  }
  return with_fault(key, why_unselected(parameters, selections, {values.begin(), count}));
}

}  // namespace tilingcalc::tpl

namespace tilingcalc {

std::string why_no_kernel_has(uint64_t key, std::string_view op_type, const TilingScope& scope) {
  if (const auto packed = scope.key_faults.find(key); packed != scope.key_faults.end()) return packed->second;
  // The key was made by hand. Only the file that registers the tiling function surely declares this operator's kernels.
  const std::vector<std::string> files = files_registering_tiling(op_type);
  if (files.size() != 1 || tpl::declared_kernels().count(files.front()) != 1) return "";
  const tpl::Kernels& kernels = tpl::declared_kernels().find(files.front())->second;
  return kernels.selections->empty() ? "" : tpl::why_unselected(kernels, key);
}

}  // namespace tilingcalc
