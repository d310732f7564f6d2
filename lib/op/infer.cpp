#include "tilingcalc/op/infer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/cann/registry.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/op/node.hpp"
#include "tilingcalc/op/signature.hpp"

namespace tilingcalc {
namespace {

// With an empty name, the first that there is.
const TensorDescription* find_input(const OpDescription& op, const std::string& name) {
  for (const Port& port : op.inputs) {
    if (!port.empty() && (name.empty() || port.front().name == name)) return &port.front();
  }
  return nullptr;
}

// What the definition alone says of an output.
TensorDescription first_guess(const OpDescription& op, const ops::ParamSpec& spec, size_t column) {
  TensorDescription tensor{.name = spec.name};
  if (const TensorDescription* input = find_input(op, spec.dtype_of)) tensor.dtype = input->dtype;
  const bool is_listed = std::ranges::count(spec.dtypes, static_cast<ge::DataType>(tensor.dtype)) != 0;
  if (spec.dtype_of.empty() && !spec.dtypes.empty() && (spec.dtypes_in_step || !is_listed)) {
    const size_t index = spec.dtypes_in_step && column < spec.dtypes.size() ? column : 0;
    tensor.dtype = dtype_numbered(spec.dtypes[index]).value_or(tensor.dtype);
  }
  if (const TensorDescription* input = spec.shape_of.empty() ? nullptr : find_input(op, spec.shape_of)) {
    tensor.origin_shape = tensor.storage_shape = input->origin_shape;
  }
  return tensor;
}

// A dynamic output is taken to have a tensor for each of the first dynamic input's.
size_t tensor_count(const OpDescription& op, const Signature& signature, const ops::ParamSpec& spec) {
  const auto dynamic = std::ranges::find(signature.inputs, ops::DYNAMIC, &ops::ParamSpec::option);
  if (spec.option != ops::DYNAMIC || dynamic == signature.inputs.end()) return 1;
  return op.inputs[dynamic - signature.inputs.begin()].size();
}

std::string run_infer_functions(OpDescription& op, const gert::OpImpl& impl, const std::vector<size_t>& missing) {
  const TensorSlots inputs(op.inputs);
  const gert::ComputeNodeInfo node = node_of(op, inputs, TensorSlots(op.outputs));
  gert::InferDataTypeContext types(node);
  gert::InferShapeContext shapes(node, inputs.slots());
  const auto failure = [](std::string_view function, ge::graphStatus status) {
    return fmt::format("{} returned {}; it is not called when the outputs are described", function,
                       status_name(status));
  };
  if (const auto status = impl.infer_datatype != nullptr ? impl.infer_datatype(&types) : ge::GRAPH_SUCCESS) {
    return failure("InferDataType", status);
  }
  if (const auto status = impl.infer_shape != nullptr ? impl.infer_shape(&shapes) : ge::GRAPH_SUCCESS) {
    return failure("InferShape", status);
  }

  for (const size_t port : missing) {
    size_t instance = node.outputs().instance(port, 0);
    for (TensorDescription& tensor : op.outputs[port]) {
      tensor.dtype = dtype_numbered(types.GetOutputDataType(instance)).value_or(tensor.dtype);
      const gert::Shape& shape = *shapes.GetOutputShape(instance++);
      if (impl.infer_shape == nullptr) continue;
      tensor.origin_shape.clear();
      for (size_t i = 0; i < shape.GetDimNum(); ++i) tensor.origin_shape.push_back(shape.GetDim(i));
      tensor.storage_shape = tensor.origin_shape;
    }
  }
  return "";
}

}  // namespace

std::string infer_outputs(OpDescription& op, const gert::OpImpl& impl, const Profile& chip,
                          std::vector<std::string>& notes) {
  Signature signature;
  if (impl.definition) {
    signature = signature_of(*impl.definition, chip);
  } else if (op.outputs.empty() && impl.infer_shape != nullptr) {
    signature.outputs.resize(1);
    op.outputs.resize(1);
  }

  const size_t column = type_column(signature, op);
  // Whoever describes some outputs and not an optional one means it to be absent.
  const bool none_given = std::ranges::all_of(op.outputs, &Port::empty);
  std::vector<size_t> missing;
  for (size_t i = 0; i < signature.outputs.size(); ++i) {
    const ops::ParamSpec& spec = signature.outputs[i];
    if (!op.outputs[i].empty() || (spec.option == ops::OPTIONAL && !none_given)) continue;
    op.outputs[i].assign(tensor_count(op, signature, spec), first_guess(op, spec, column));
    missing.push_back(i);
  }
  if (missing.empty()) return "";

  std::string failure = run_infer_functions(op, impl, missing);
  for (const size_t i : missing) {
    if (impl.infer_shape != nullptr || !signature.outputs[i].shape_of.empty()) continue;
    op.outputs[i].clear();
    notes.push_back(fmt::format("output {} is not described and the code has no InferShape, so its shape is null",
                                in_quotes(signature.outputs[i].name)));
  }
  return failure;
}

}  // namespace tilingcalc
