#include "tilingcalc/input/models/quantisation.hpp"

#include <fmt/core.h>
#include <fnmatch.h>
#include <regex.h>

#include <algorithm>
#include <functional>
#include <memory>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

// Nearly every 4-bit checkpoint has this.
constexpr int64_t kUsualGroup = 128;
constexpr size_t kLongestPattern = 1000;

std::string text_at(const Value& object, const char* key) { return lower_case(object[key].as_text()); }

// GPTQ writes -1 for a scale per column.
int64_t unit_in(const Value& size) {
  return size.is_null() ? 0 : std::max<int64_t>(0, size.as_integer(-1, limits::kMaxSize));
}

Dtype integer_of(const Value& object, const char* key) {
  const std::string bits = text_at(object, key);
  if (bits == "4" || bits == "8") return bits == "4" ? Dtype::int4 : Dtype::int8;
  throw InputError(
      fmt::format("{} is {}, but only 4 and 8 are tiled", key, bits.empty() ? "missing" : in_quotes(bits)));
}

Scheme float8_scheme(std::string_view format, const Value& block) {
  const Dtype type = format == "e5m2" ? Dtype::float8_e5m2 : Dtype::float8_e4m3fn;
  if (block.items().size() != 2) return {type, type, true};
  return {type, type, true, unit_in(block.items()[1]), unit_in(block.items()[0])};
}

void add_names(const Value& names, std::vector<std::string>& all) {
  if (!names.is_list() && !names.is_null()) all.push_back(names.as_text());
  for (const Value& item : names.items()) add_names(item, all);
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

// AWQ looks for its names anywhere in a module's. By `gate` it means the router, whose name begins gate_proj too.
std::string as_substring(const std::string& name) {
  return name.starts_with("re:") || name.ends_with("gate") ? name : "*" + name + "*";
}

// A target is a part of a module's dotted name, a pattern with `*`, or a regular expression after "re:".
std::function<bool(const std::string&)> matcher_of(const std::string& written) {
  const std::string target = replaced(replaced(written, "language_model.", ""), "language_model\\.", "");
  if (!target.starts_with("re:")) {
    if (target.find('*') != std::string::npos)
      return [target](const std::string& name) { return fnmatch(target.c_str(), name.c_str(), 0) == 0; };
    return [part = replaced("." + target + ".", "..", ".")](const std::string& name) {
      return ("." + name + ".").find(part) != std::string::npos;
    };
  }
  // POSIX lacks Python's other extensions, and counted repeats and back-references can take it very long.
  const std::string pattern =
      "^(" + replaced(replaced(replaced(target.substr(3), "\\d", "[0-9]"), "(?:", "("), "*?", "*") + ")";
  const auto is_backward = [](char sign, char next) { return sign == '\\' && is_digit(next); };
  auto compiled = std::make_unique<regex_t>();
  if (pattern.size() > kLongestPattern || pattern.find('{') != std::string::npos ||
      pattern.find("(?") != std::string::npos || std::ranges::adjacent_find(pattern, is_backward) != pattern.end() ||
      regcomp(compiled.get(), pattern.c_str(), REG_EXTENDED | REG_NOSUB) != 0)
    throw InputError("the pattern " + in_quotes(written) +
                     " cannot be read; list the modules by name, or give --quant");
  const std::shared_ptr<regex_t> regex(compiled.release(),
                                       [](regex_t* old) { regfree(std::unique_ptr<regex_t>(old).get()); });
  return [regex](const std::string& name) { return regexec(regex.get(), name.c_str(), 0, nullptr, 0) == 0; };
}

}  // namespace

Scheme scheme_of(Quant quant) {
  switch (quant) {
    case Quant::w8a8: return {Dtype::int8, Dtype::int8, true};
    case Quant::w8a16: return {Dtype::int8};
    case Quant::w4a16: return {.weight = Dtype::int4, .k_unit = kUsualGroup};
    default: return {};
  }
}

Quantisation::Quantisation(Quant quant)
    : origin_(fmt::format("--quant {}", kQuantNames[static_cast<size_t>(quant)])), rules_{{{}, scheme_of(quant)}} {}

Quantisation::Quantisation(const Value& config) {
  if (!config.is_object()) {
    const auto* name = std::ranges::find(kQuantNames, lower_case(config.as_text()));
    origin_ = "the scheme " + in_quotes(config.as_text());
    if (name == kQuantNames.end()) throw InputError(origin_ + " is not known");
    rules_.push_back({{}, scheme_of(static_cast<Quant>(name - kQuantNames.begin()))});
    return;
  }
  const std::string method = text_at(config, "quant_method");
  origin_ = "quant_method " + in_quotes(method);
  if (method == "awq" || method == "gptq") {
    rules_.push_back({{}, {.weight = integer_of(config, "bits"), .k_unit = unit_in(config["group_size"])}});
    add_names(config["modules_in_block_to_quantize"], rules_.back().targets);
  } else if (method == "fp8") {
    rules_.push_back({{}, float8_scheme(text_at(config, "fmt"), config["weight_block_size"])});
  } else if (method == "compressed-tensors") {
    add_compressed_tensors(config);
  } else {
    throw InputError(origin_ + " is none of awq, gptq, fp8 and compressed-tensors");
  }
  for (const char* key : {"ignore", config.has("ignored_layers") ? "ignored_layers" : "modules_to_not_convert"}) {
    std::vector<std::string> left_out;
    add_names(config[key], left_out);
    if (method == "awq") std::ranges::transform(left_out, left_out.begin(), as_substring);
    if (!left_out.empty()) rules_.push_back({std::move(left_out)});
  }
}

void Quantisation::add_compressed_tensors(const Value& config) {
  if (!config.has("config_groups")) throw InputError("config_groups is missing");
  for (const Value& group : config["config_groups"].items()) {
    const Value &weights = group["weights"], &activations = group["input_activations"];
    if (weights.is_null()) continue;
    Rule rule;
    add_names(group["targets"], rule.targets);
    if (text_at(weights, "type") == "float") {
      if (text_at(weights, "num_bits") != "8") throw InputError("float weights are tiled only with num_bits 8");
      rule.scheme = float8_scheme("", weights["block_structure"]);
    } else {
      rule.scheme = {.weight = integer_of(weights, "num_bits"), .k_unit = unit_in(weights["group_size"])};
      if (!activations.is_null()) rule.scheme.activation = integer_of(activations, "num_bits");
      rule.scheme.per_token = text_at(activations, "strategy") == "token";
      if (!activations.is_null() && rule.scheme.weight != rule.scheme.activation)
        throw InputError("num_bits differ for weights and activations, as in W4A8, which is not tiled");
    }
    // The class name stands for every module, and yields to a group that names its own.
    if (std::ranges::count(rule.targets, "Linear") != 0) rule.targets.clear();
    const auto place = rule.targets.empty() ? rules_.begin() : rules_.end();
    rules_.insert(place, std::move(rule));
  }
}

std::vector<Scheme> Quantisation::schemes_of(std::string_view names, size_t blocks) const {
  std::vector<Scheme> schemes(blocks);
  if (names.empty()) return schemes;
  std::vector<std::pair<size_t, std::string>> modules;
  for (size_t block = 0; block < blocks; ++block) {
    for (const std::string_view name : split(names, ' '))
      modules.emplace_back(block, fmt::format("model.layers.{}.{}", block, name));
  }
  for (const Rule& rule : rules_) {
    if (rule.targets.empty()) std::ranges::fill(schemes, rule.scheme);
    for (const std::string& target : rule.targets) {
      const auto matches = matcher_of(target);
      for (const auto& [block, name] : modules) {
        if (matches(name)) schemes[block] = rule.scheme;
      }
    }
  }
  return schemes;
}

}  // namespace tilingcalc
