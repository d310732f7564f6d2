// What an operator's definition says of its ports on one chip, whose config may override the common part.
#pragma once

#include <vector>

#include "register/op_def.h"
#include "tilingcalc/op/description.hpp"
#include "tilingcalc/platform/profile.hpp"

namespace tilingcalc {

struct Signature {
  std::vector<ops::ParamSpec> inputs, outputs;
};

// Throws Unsupported when the definition has AddConfig for other chips only.
Signature signature_of(const ops::OpDef& definition, const Profile& chip);

// Whether a format only names the axes of a tensor that is stored row by row, as NCHW does. ND stands for all of these.
bool is_plain_format(ge::Format format);

// A definition lists types and formats in step: entry i of one port goes with entry i of the others, and a kernel is
// built for each such column. This keeps the columns that suit the tensors seen so far.
class Columns {
 public:
  // The ports are in the definition's order. Throws InputError when no column has the tensors' types, and Unsupported
  // when none has their formats.
  Columns(const Signature& signature, const OpDescription& op);

  // What the port can still be, without repeats. Each is empty when the definition does not say.
  std::vector<ge::DataType> types_of(const ops::ParamSpec& spec) const;
  std::vector<ge::Format> formats_of(const ops::ParamSpec& spec) const;
  // Each keeps the columns that suit the port. If none would, it changes nothing and returns false.
  bool keep_type(const ops::ParamSpec& spec, Dtype dtype);
  bool keep_format(const ops::ParamSpec& spec, ge::Format format);

 private:
  Columns(size_t count, size_t only) : count_(count), left_{only} {}

  template <typename T>
  std::vector<T> entries_left(const ops::ParamSpec::List<T>& list, std::vector<T> entries = {}) const;
  template <typename Suits>
  bool keep(const Suits& suits);

  size_t count_ = 1;
  std::vector<size_t> left_;
};

}  // namespace tilingcalc
