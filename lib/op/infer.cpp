#include "tilingcalc/op/infer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tilingcalc/cann/registry.hpp"
#include "tilingcalc/core/names.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/op/node.hpp"
#include "tilingcalc/op/nz_shape.hpp"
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

// The first integer attribute that has one of the names, which are separated by spaces.
const Attribute* find_integer(const OpDescription& op, std::string_view names) {
  for (const Attribute& attribute : op.attributes) {
    if (std::holds_alternative<int64_t>(attribute.value) && is_among(attribute.name, split(names, ' ')))
      return &attribute;
  }
  return nullptr;
}

class OutputInference {
 public:
  OutputInference(OpDescription& op, const gert::OpImpl& impl, const Signature& signature,
                  std::vector<std::string>& notes)
      : op_(op), impl_(impl), signature_(signature), notes_(notes), columns_(signature, op), inputs_(op.inputs) {}

  std::string run() {
    // Whoever describes some outputs and not an optional one means it to be absent.
    const bool none_given = std::ranges::all_of(op_.outputs, &Port::empty);
    for (size_t i = 0; i < signature_.outputs.size(); ++i) {
      const ops::ParamSpec& spec = signature_.outputs[i];
      if (!op_.outputs[i].empty() || (spec.option == ops::OPTIONAL && !none_given)) continue;
      op_.outputs[i].assign(spec.option == ops::DYNAMIC ? dynamic_count(spec) : 1, {.name = spec.name});
      missing_.push_back(i);
    }
    if (missing_.empty()) return "";
    const std::string failure = infer_types();
    return failure.empty() ? infer_shapes() : failure;
  }

 private:
  static std::string failure_of(std::string_view function, ge::graphStatus status) {
    return fmt::format("{} returned {}; it is not called when --output-desc describes the outputs", function,
                       status_name(status));
  }

  void note_guess(const ops::ParamSpec& spec, const std::string& guess) {
    const std::string note =
        fmt::format("output {} is taken to {}; if that is wrong, give --output-desc", in_quotes(spec.name), guess);
    if (std::ranges::count(notes_, note) == 0) notes_.push_back(note);
  }

  // Only the caller knows how many tensors a dynamic output has, so this follows what operators usually do.
  size_t dynamic_count(const ops::ParamSpec& spec) {
    constexpr int64_t kMostTensors = 4096;
    const auto dynamic = std::ranges::find(signature_.inputs, ops::DYNAMIC, &ops::ParamSpec::option);
    if (dynamic != signature_.inputs.end()) return op_.inputs[dynamic - signature_.inputs.begin()].size();
    const Attribute* count = find_integer(op_, "num num_split num_splits num_outputs num_partitions N");
    const int64_t tensors =
        count != nullptr ? std::clamp<int64_t>(std::get<int64_t>(count->value), 1, kMostTensors) : 1;
    note_guess(spec, fmt::format("have {} tensor{}", tensors, tensors == 1 ? "" : "s"));
    return tensors;
  }

  bool gets_shape(const ops::ParamSpec& spec) const { return impl_.infer_shape != nullptr || !spec.shape_of.empty(); }

  // The type of an output that no InferDataType has set.
  Dtype type_by_definition(const ops::ParamSpec& spec) {
    const TensorDescription* input = find_input(op_, spec.dtype_of);
    if (input != nullptr && !spec.dtype_of.empty()) return input->dtype;
    const std::vector<ge::DataType> listed = columns_.types_of(spec);
    const auto is_listed = [&](int64_t type) { return std::ranges::count(listed, type) != 0; };
    const Dtype of_input = input != nullptr ? input->dtype : Dtype::float16;
    const Attribute* named =
        find_integer(op_, "dtype dst_type dst_dtype out_type out_dtype output_type output_dtype y_dtype");
    const bool is_named = named != nullptr && is_listed(std::get<int64_t>(named->value));
    Dtype dtype = of_input;
    if (is_named || (!listed.empty() && !is_listed(static_cast<int64_t>(of_input)))) {
      dtype = dtype_numbered(is_named ? std::get<int64_t>(named->value) : int64_t{listed.front()}).value_or(of_input);
    }
    if (listed.size() != 1 && gets_shape(spec)) {
      note_guess(spec, fmt::format("be {}{}, since no InferDataType or type list decides", name_of(dtype),
                                   is_named ? " from the attribute " + in_quotes(named->name) : ""));
    }
    return dtype;
  }

  // Where the definition allows ND, an output is labelled as the first input is, such as NCHW.
  void set_format(const ops::ParamSpec& spec, TensorDescription& tensor) {
    const TensorDescription* input = find_input(op_, spec.shape_of);
    const bool follows = input != nullptr && is_plain_format(input->origin_format);
    tensor.origin_format = tensor.storage_format = follows ? input->origin_format : ge::FORMAT_ND;
    if (columns_.keep_format(spec, tensor.storage_format) || spec.formats.entries.empty()) return;
    tensor.storage_format = columns_.formats_of(spec).front();
    if (is_plain_format(tensor.storage_format)) tensor.origin_format = tensor.storage_format;
  }

  std::string infer_types() {
    const gert::ComputeNodeInfo node = node_of(op_, inputs_, TensorSlots(op_.outputs));
    gert::InferDataTypeContext context(node);
    for (const size_t port : missing_) {
      for (size_t i = 0; i < op_.outputs[port].size(); ++i)
        context.SetOutputDataType(node.outputs().instance(port, i), ge::DT_UNDEFINED);
    }
    if (const auto status = impl_.infer_datatype != nullptr ? impl_.infer_datatype(&context) : ge::GRAPH_SUCCESS) {
      return failure_of("InferDataType", status);
    }
    for (const size_t port : missing_) {
      const ops::ParamSpec& spec = signature_.outputs[port];
      size_t instance = node.outputs().instance(port, 0);
      for (TensorDescription& tensor : op_.outputs[port]) {
        const std::optional<Dtype> inferred = dtype_numbered(context.GetOutputDataType(instance++));
        tensor.dtype = inferred ? *inferred : type_by_definition(spec);
        columns_.keep_type(spec, tensor.dtype);
        set_format(spec, tensor);
      }
    }
    return "";
  }

  void set_shape(const ops::ParamSpec& spec, const gert::Shape& inferred, TensorDescription& tensor) const {
    const TensorDescription* input = find_input(op_, spec.shape_of);
    Dims dims = impl_.infer_shape == nullptr && input != nullptr ? input->origin_shape : Dims();
    for (size_t i = 0; i < inferred.GetDimNum(); ++i) dims.push_back(inferred.GetDim(i));
    tensor = reshaped(tensor, dims);
    // A label such as NCHW does not suit an output of another rank.
    const bool has_its_label = input != nullptr && tensor.storage_format == input->origin_format;
    if (has_its_label && dims.size() != input->origin_shape.size())
      tensor.origin_format = tensor.storage_format = ge::FORMAT_ND;
  }

  std::string infer_shapes() {
    const gert::ComputeNodeInfo node = node_of(op_, inputs_, TensorSlots(op_.outputs));
    gert::InferShapeContext context(node, inputs_.slots());
    if (const auto status = impl_.infer_shape != nullptr ? impl_.infer_shape(&context) : ge::GRAPH_SUCCESS) {
      return failure_of("InferShape", status);
    }
    for (const size_t port : missing_) {
      const ops::ParamSpec& spec = signature_.outputs[port];
      size_t instance = node.outputs().instance(port, 0);
      for (TensorDescription& tensor : op_.outputs[port]) set_shape(spec, *context.GetOutputShape(instance++), tensor);
      if (gets_shape(spec)) continue;
      op_.outputs[port].clear();
      notes_.push_back(fmt::format("output {} is not described and the code has no InferShape, {}",
                                   in_quotes(spec.name), kAbsentOutputAdvice));
    }
    return "";
  }

  OpDescription& op_;
  const gert::OpImpl& impl_;
  const Signature& signature_;
  std::vector<std::string>& notes_;
  Columns columns_;
  const TensorSlots inputs_;
  // The outputs that the description leaves out.
  std::vector<size_t> missing_;
};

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
  return OutputInference(op, impl, signature, notes).run();
}

}  // namespace tilingcalc
