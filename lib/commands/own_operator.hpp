// The flags that name an author's own operator and describe a call of it, for every command that can run one.
#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "tilingcalc/runner/user_operator.hpp"

namespace tilingcalc {

class OwnOperator {
 public:
  OperatorCode code;
  bool strict = false;
  // Every operator is taken to be of this type.
  std::string type;
  // A flag that was given and means nothing without code.
  std::string needs_code;

  // These take the text of --input, --output-desc and --attr.
  void add_input(const std::string& text) { add_port(inputs_, text); }
  void add_output(const std::string& text) { add_port(outputs_, text); }
  void add_attribute(const std::string& text);
  void add_source(const std::string& path) { code.sources.paths.push_back(path); }
  // `--source op_host/*.cpp` leaves all but the first source among the arguments. Returns the one other file, if any.
  std::string take_sources_from(const std::vector<std::string>& files);

  bool has_sources() const { return !code.sources.paths.empty(); }
  bool names_code() const { return has_sources() || !code.library.empty(); }
  bool has_inputs() const { return !inputs_.empty(); }
  bool names_size(Key key) const { return std::ranges::count(named_sizes_, key) != 0; }

  // Runs a description with what the flags say laid over it or, given none, the request: --input shapes may name its
  // sizes, and without --input its matmul gives the inputs. Any thread may call it. Throws InputError.
  using Runner = std::function<Record(const OpDescription*, const Request&)>;
  // Compiles and loads the code. The runner is empty when no flag names code. Throws InputError.
  Runner runner(Targets& targets, const SearchOptions& search) const;
  // Sets each key of shapes and operands that cannot reach the operator, since a description or --input settles it.
  Request settled_keys(bool is_described) const;

 private:
  void add_port(std::vector<std::string>& ports, const std::string& text);
  OpDescription call_for(const Request& request) const;
  OpDescription with_flags(OpDescription op, const Request& request) const;

  std::vector<std::string> inputs_, outputs_;
  std::vector<Attribute> attributes_;
  // The sizes that the tensors name.
  std::vector<Key> named_sizes_;
};

}  // namespace tilingcalc
