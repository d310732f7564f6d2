#include "tilingcalc/op/node.hpp"

#include <fmt/core.h>

#include "tilingcalc/core/error.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/op/elements.hpp"

namespace tilingcalc {
namespace {

void fill(gert::Shape& shape, const Dims& dims) {
  if (dims.size() > gert::Shape::kMaxDimNum) {
    throw InputError(fmt::format("a shape has at most {} dimensions, not {}", gert::Shape::kMaxDimNum, dims.size()));
  }
  for (const int64_t dim : dims) shape.AppendDim(dim);
}

}  // namespace

TensorSlots::TensorSlots(const std::vector<Port>& ports) {
  size_t count = 0;
  for (const Port& port : ports) count += port.size();
  tensors_.reserve(count);  // slots_ points into it
  slots_.reserve(count + ports.size());
  slots_per_port_.reserve(ports.size());

  for (const Port& port : ports) {
    slots_per_port_.push_back(std::max<uint32_t>(port.size(), 1));
    if (port.empty()) slots_.push_back(nullptr);
    for (const TensorDescription& described : port) {
      gert::Tensor& tensor = tensors_.emplace_back();
      slots_.push_back(&tensor);
      fill(tensor.MutableOriginShape(), described.origin_shape);
      fill(tensor.MutableStorageShape(), described.storage_shape);
      tensor.MutableFormat() = {described.origin_format, described.storage_format, {}};
      tensor.SetDataType(static_cast<ge::DataType>(described.dtype));
      tensor.SetSize(std::max<int64_t>(ge::GetSizeInBytes(tensor.GetShapeSize(), tensor.GetDataType()), 0));
      if (described.const_value.is_null()) continue;
      values_.push_back(
          at_place("const_value of " + in_quotes(described.name), [&] { return packed_values(described); }));
      tensor.SetData({values_.back().data(), nullptr, tensor.GetSize(), gert::kOnHost});
    }
  }
}

gert::ComputeNodeInfo node_of(const OpDescription& op, const TensorSlots& inputs, const TensorSlots& outputs) {
  gert::ComputeNodeInfo node;
  node.SetNodeType(op.type.c_str());
  node.SetNodeName(op.type.c_str());
  node.inputs().declare(inputs.slots_per_port());
  node.inputs().describe(inputs.slots());
  node.outputs().declare(outputs.slots_per_port());
  node.outputs().describe(outputs.slots());
  for (const Attribute& attribute : op.attributes) {
    std::visit([&](const auto& value) { node.MutableAttrs()->append(value); }, attribute.value);
  }
  return node;
}

}  // namespace tilingcalc
