#include "tilingcalc/platform/yaml.hpp"

#include <fmt/core.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/limits.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/numbers.hpp"
#include "tilingcalc/core/text.hpp"

namespace tilingcalc {
namespace {

// Aliases can make a small file enormous, so `bytes` counts what has been made of it.
Value convert(const YAML::Node& node, std::string_view source, int line, size_t depth, size_t& bytes) {
  const auto refuse = [&](int at, const std::string& message) { throw InputError(place_in(source, at), message); };
  if (depth > limits::kNesting) refuse(line, fmt::format("nested more than {} deep", limits::kNesting));
  bytes += sizeof(Value) + node.Scalar().size();
  if (bytes > limits::kFileBytes) refuse(line, "its aliases expand to more than " + format_bytes(limits::kFileBytes));
  Value value = node.IsScalar()     ? Value(node.Scalar())
                : node.IsSequence() ? Value::list()
                : node.IsMap()      ? Value::object()
                                    : Value();
  value.set_line(line);
  for (const auto& entry : node) {
    if (node.IsSequence()) {
      value.push(convert(entry, source, entry.Mark().line + 1, depth + 1, bytes));
      continue;
    }
    const int key_line = entry.first.Mark().line + 1;
    const std::string& key = entry.first.Scalar();
    bytes += key.size() + value.keys().size();
    if (is_among(key, value.keys())) refuse(key_line, fmt::format("key {} is repeated", in_quotes(key)));
    value.add(key, convert(entry.second, source, key_line, depth + 1, bytes));
  }
  return value;
}

void emit(YAML::Emitter& out, const Value& value, bool in_list) {
  if (value.is_list()) {
    const bool holds_objects = !value.items().empty() && value.items().front().is_object();
    out << (holds_objects ? YAML::Block : YAML::Flow) << YAML::BeginSeq;
    for (const Value& item : value.items()) emit(out, item, true);
    out << YAML::EndSeq;
  } else if (value.is_object()) {
    out << (in_list ? YAML::Flow : YAML::Block) << YAML::BeginMap;
    for (const auto& [key, member] : value.members()) emit(out << YAML::Key << key << YAML::Value, member, false);
    out << YAML::EndMap;
  } else {
    out << value.as_text();
  }
}

}  // namespace

Value parse_yaml(std::string text, std::string_view source) try {
  // YAML takes a carriage return alone for a line end, but yaml-cpp does not.
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
  const YAML::Node document = YAML::Load(text);
  // Load drops whatever follows the first document. LoadAll does not, but never returns on some broken files.
  const size_t marker = text.find("\n---", document.Mark().is_null() ? text.size() : document.Mark().pos);
  if (marker != std::string::npos && !trim(std::string_view(text).substr(marker + 4)).empty()) {
    throw InputError(place_in(source, std::ranges::count(text.substr(0, marker), '\n') + 2),
                     "a second YAML document begins here; give one");
  }
  size_t bytes = 0;
  return convert(document, source, document.Mark().line + 1, 0, bytes);
} catch (const YAML::DeepRecursion& error) {
  throw InputError(place_in(source, error.mark.line + 1), fmt::format("nested more than {} deep", limits::kNesting));
} catch (const YAML::Exception& error) {
  throw InputError(place_in(source, error.mark.line + 1), "not valid YAML: " + printable(error.msg));
}

std::string to_yaml(const Value& value) {
  YAML::Emitter out;
  emit(out, value, false);
  return std::string(out.c_str()) + "\n";
}

}  // namespace tilingcalc
