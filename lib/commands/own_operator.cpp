#include "tilingcalc/commands/own_operator.hpp"

#include <algorithm>
#include <utility>

#include "tilingcalc/commands/unused_flags.hpp"
#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/matmul/review/review.hpp"
#include "tilingcalc/op/matmul_description.hpp"
#include "tilingcalc/op/tensor_text.hpp"
#include "tilingcalc/runner/sources.hpp"

namespace tilingcalc {
namespace {

Key size_key(std::string_view word) {
  for (const Key key : {Key::m, Key::n, Key::k, Key::batch}) {
    if (same_name(word, name_of(key))) return key;
  }
  throw InputError(in_quotes(word) + " is not a size: give a number, or m, n, k or batch");
}

// These are the keys that call_for() reads.
constexpr std::array kCallKeys{Key::m,        Key::n,       Key::k,       Key::batch_a,    Key::batch_b,
                               Key::dtype_a,  Key::dtype_b, Key::dtype_c, Key::dtype_bias, Key::format_a,
                               Key::format_b, Key::trans_a, Key::trans_b, Key::bias};

std::vector<Port> ports_for(const std::vector<std::string>& texts, const Request& request) {
  const auto size_named = [&](std::string_view word) {
    const Key key = size_key(word);
    if (key == Key::batch) return request.get(key, request.get<int64_t>(Key::batch_a, 1));
    if (!request.has(key)) throw InputError("a shape names " + in_quotes(word) + ", which is not given");
    return request.get(key);
  };
  std::vector<Port> ports;
  ports.reserve(texts.size());
  for (const std::string& text : texts) ports.push_back(parse_port(text, size_named));
  return ports;
}

}  // namespace

// It is parsed here only for its errors and its names, as the sizes are not known yet.
void OwnOperator::add_port(std::vector<std::string>& ports, const std::string& text) {
  parse_port(ports.emplace_back(text), [&](std::string_view word) {
    named_sizes_.push_back(echoed_as(size_key(word)));
    return 1;
  });
}

void OwnOperator::add_attribute(const std::string& text) {
  Attribute attribute = parse_named_attribute(text);
  if (std::ranges::count(attributes_, attribute.name, &Attribute::name) != 0) {
    throw InputError(in_quotes(attribute.name) + " is given twice");
  }
  attributes_.push_back(std::move(attribute));
}

OpDescription OwnOperator::with_flags(OpDescription op, const Request& request) const {
  if (!type.empty()) op.type = type;
  if (!inputs_.empty()) {
    op.inputs = ports_for(inputs_, request);
    op.outputs.clear();  // they were for other inputs
  }
  if (!outputs_.empty()) op.outputs = ports_for(outputs_, request);
  for (const Attribute& attribute : attributes_) {
    const auto given = std::ranges::find(op.attributes, attribute.name, &Attribute::name);
    (given != op.attributes.end() ? *given : op.attributes.emplace_back()) = attribute;
  }
  op.deterministic = request.get(Key::deterministic, op.deterministic);
  return op;
}

OwnOperator::Runner OwnOperator::runner(Targets& targets, const SearchOptions& search) const {
  if (!names_code()) {
    if (!needs_code.empty()) throw InputError(needs_code, "is for an operator of your own; give --source or --lib");
    return {};
  }
  if (!code.library.empty() && has_sources()) throw InputError("give --source or --lib, not both");
  if (!code.library.empty()) {
    if (!code.sources.include_folders.empty()) warn_unused("-I", "a library is compiled already");
    if (!code.sources.definitions.empty()) warn_unused("-D", "a library is compiled already");
  }
  return [this, &targets, search, loaded = std::make_shared<const UserOperator>(code)](const OpDescription* op,
                                                                                       const Request& request) {
    Record record = loaded->run(with_flags(op != nullptr ? *op : call_for(request), request), *targets.of(request),
                                request, search);
    apply_verdict(record, strict);
    return record;
  };
}

OpDescription OwnOperator::call_for(const Request& request) const {
  OpDescription op;
  if (inputs_.empty() && (request.has(Key::m) || request.has(Key::n) || request.has(Key::k))) {
    const Request full = with_defaults(request);
    op.inputs = describe_matmul(full).inputs;
    std::erase(op.inputs, Port());
    // They go by position, whatever the operator calls them.
    for (Port& port : op.inputs) port.front().name.clear();
    const bool is_batched = std::max(full.get(Key::batch_a), full.get(Key::batch_b)) > 1;
    if (request.has(Key::dtype_c) && !is_batched) op.outputs = ports_for({full.text(Key::dtype_c) + ":mxn"}, full);
  }
  return op;
}

Request OwnOperator::settled_keys(bool is_described) const {
  Request settled;
  for (const Key key : kKeys) {
    if (!is_echoed(key) || (info_of(key).group != KeyGroup::shape && info_of(key).group != KeyGroup::operands))
      continue;
    const bool shapes_call = !is_described && inputs_.empty() && std::ranges::count(kCallKeys, key) != 0;
    if (!shapes_call && !names_size(key)) settled.set(key, 0);
  }
  return settled;
}

std::string OwnOperator::take_sources_from(const std::vector<std::string>& files) {
  std::string path;
  for (const std::string& file : files) {
    if (is_cpp_source(file)) {
      if (!has_sources()) throw InputError(in_quotes(file) + " is C++; to run it, put --source before it");
      add_source(file);
    } else if (!std::exchange(path, file).empty()) {
      throw InputError("unexpected argument " + in_quotes(file) + "; see --help");
    }
  }
  return path;
}

}  // namespace tilingcalc
