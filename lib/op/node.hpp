// A description in the vendor's terms: what the parse, tiling and infer contexts are all built from.
#pragma once

#include <vector>

#include "base/context_builder/op_context_builder_base.h"
#include "exe_graph/runtime/tensor.h"
#include "tilingcalc/op/description.hpp"

namespace tilingcalc {

// The tensors of a list of ports, flattened. An empty port takes one slot, which holds null.
class TensorSlots {
 public:
  // Throws InputError for a shape or a const_value that a tensor cannot hold.
  explicit TensorSlots(const std::vector<Port>& ports);
  TensorSlots(const TensorSlots&) = delete;
  TensorSlots& operator=(const TensorSlots&) = delete;

  const std::vector<gert::Tensor*>& slots() const { return slots_; }
  const std::vector<uint32_t>& slots_per_port() const { return slots_per_port_; }

 private:
  std::vector<gert::Tensor> tensors_;
  std::vector<std::vector<uint64_t>> values_;
  std::vector<gert::Tensor*> slots_;
  std::vector<uint32_t> slots_per_port_;
};

// Names, ports, tensor descriptions and attributes.
gert::ComputeNodeInfo node_of(const OpDescription& op, const TensorSlots& inputs, const TensorSlots& outputs);

}  // namespace tilingcalc
