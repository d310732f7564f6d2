// How a model's weights are quantised, by its config.json or by --quant.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tilingcalc/core/dtype.hpp"
#include "tilingcalc/input/models/model_options.hpp"

namespace tilingcalc {

struct Scheme {
  // Either is the model's own 16-bit type when it is empty.
  std::optional<Dtype> weight, activation;
  bool per_token = false;
  // The elements of K, and of N, that share a scale. 0 stands for a scale per column.
  int64_t k_unit = 0, n_unit = 0;

  bool operator==(const Scheme&) const = default;
};

Scheme scheme_of(Quant quant);

class Quantisation {
 public:
  explicit Quantisation(Quant quant);
  // Takes a `quantization_config`, or the name of a scheme. Throws InputError, which names the key.
  explicit Quantisation(const Value& config);

  // What asked for it, for messages: "quant_method 'fp8'" or "--quant w8a8".
  const std::string& origin() const { return origin_; }
  // Gives the scheme of a module in each of so many blocks. `names` are those of Layer::modules. Throws InputError.
  std::vector<Scheme> schemes_of(std::string_view names, size_t blocks) const;

 private:
  // It applies to the modules that `targets` name, or to all when there are none.
  struct Rule {
    std::vector<std::string> targets;
    Scheme scheme;
  };

  void add_compressed_tensors(const Value& config);

  std::string origin_;
  // The last that applies to a module counts.
  std::vector<Rule> rules_;
};

}  // namespace tilingcalc
