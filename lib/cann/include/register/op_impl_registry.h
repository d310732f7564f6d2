// IMPL_OP_OPTILING and its kin: an operator's functions, registered under its type before main runs.
// Registrations of one type merge; a later function replaces an earlier one.
#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <string>
#include <unordered_set>
#include <vector>

#include "exe_graph/runtime/infer_datatype_context.h"
#include "exe_graph/runtime/infer_shape_context.h"
#include "exe_graph/runtime/infer_shape_range_context.h"
#include "exe_graph/runtime/tiling_context.h"
#include "exe_graph/runtime/tiling_parse_context.h"
#include "graph/ascend_string.h"
#include "graph/compiler_def.h"
#include "register/register_types.h"

// Marks a library as built against these headers, and says against which. `tilingcalc run --lib` looks for this text
// before it loads anything. The number rises whenever a class's layout changes.
#define TILINGCALC_ABI_FAMILY "tilingcalc vendor API, layout "
#define TILINGCALC_OTHER_STD "another std::string or std::vector"
#if (defined(__GLIBCXX__) && !_GLIBCXX_USE_CXX11_ABI) || defined(_GLIBCXX_DEBUG)
#define TILINGCALC_ABI TILINGCALC_ABI_FAMILY "3, with " TILINGCALC_OTHER_STD
#else
#define TILINGCALC_ABI TILINGCALC_ABI_FAMILY "3."
#endif
extern "C" [[gnu::used, gnu::visibility("default")]] inline const char tilingcalc_abi[] = TILINGCALC_ABI;

namespace ops {
class OpDef;
}

namespace gert {

class InferFormatContext;

enum TilingPlacement { TILING_ON_HOST, TILING_ON_AICPU };

// What OpImplSpaceRegistryV2 hands to a unit test. A function that was not registered is null.
struct OpImplFunctions {
  ge::graphStatus (*tiling)(TilingContext*) = nullptr;
  ge::graphStatus (*tiling_parse)(KernelContext*) = nullptr;
  ge::graphStatus (*infer_shape)(InferShapeContext*) = nullptr;
  ge::graphStatus (*infer_datatype)(InferDataTypeContext*) = nullptr;
  ge::graphStatus (*gen_simplifiedkey)(TilingContext*, ge::char_t*) = nullptr;
};
struct OpImplFunctionsV2 : OpImplFunctions {};

// All that is registered for one type. This struct is tilingcalc's own.
struct OpImpl : OpImplFunctionsV2 {
  size_t max_tiling_data_size = 2048;
  // The operator's own TilingParse, to be called with its true type, and what makes the compile info that it fills.
  std::function<ge::graphStatus(TilingParseContext*)> own_parse;
  std::shared_ptr<void> (*create_compile_info)() = nullptr;
  // The source files that registered a tiling function.
  std::vector<std::string> tiling_files;
  // IR indices of the inputs whose values are read.
  std::vector<int32_t> value_inputs;
  std::shared_ptr<const ops::OpDef> definition;
};

class OpImplRegisterV2 {
 public:
  using TilingKernelFunc = ge::graphStatus (*)(TilingContext*);
  using TilingParseFunc = ge::graphStatus (*)(TilingParseContext*);
  using KernelFunc = ge::graphStatus (*)(KernelContext*);
  using InferShapeKernelFunc = ge::graphStatus (*)(InferShapeContext*);
  using InferShapeRangeKernelFunc = ge::graphStatus (*)(InferShapeRangeContext*);
  using InferDataTypeKernelFunc = ge::graphStatus (*)(InferDataTypeContext*);
  using InferFormatFunc = ge::graphStatus (*)(InferFormatContext*);
  using GenSimplifiedKeyKernelFunc = ge::graphStatus (*)(TilingContext*, ge::char_t*);
  using OpImplFunctions = gert::OpImplFunctions;
  using OpImplFunctionsV2 = gert::OpImplFunctionsV2;

  explicit OpImplRegisterV2(const ge::char_t* op_type);

  // The caller's file is kept, so that a second registration can be reported with both places.
  OpImplRegisterV2& Tiling(TilingKernelFunc tiling_func, size_t max_tiling_data_size = 2048,
                           const char* file = __builtin_FILE());
  OpImplRegisterV2& GenSimplifiedKey(GenSimplifiedKeyKernelFunc func) {
    return replace(impl_->gen_simplifiedkey, func);
  }
  // A value-initialised T is made for the function to fill, and is then the tiling function's compile info.
  template <typename T>
  OpImplRegisterV2& TilingParse(TilingParseFunc tiling_parse_func) {
    return parse_into<T>(tiling_parse_func);
  }
  template <typename T>
  OpImplRegisterV2& TilingParse(KernelFunc tiling_parse_func) {
    return parse_into<T>(tiling_parse_func);
  }

  OpImplRegisterV2& InferShape(InferShapeKernelFunc func) { return replace(impl_->infer_shape, func); }
  OpImplRegisterV2& InferDataType(InferDataTypeKernelFunc func) { return replace(impl_->infer_datatype, func); }
  OpImplRegisterV2& InferOutDataTypeSameWithFirstInput() {
    return InferDataType([](InferDataTypeContext* context) {
      for (size_t index = 0; index < context->GetComputeNodeOutputNum(); ++index) {
        context->SetOutputDataType(index, context->GetInputDataType(0));
      }
      return ge::GRAPH_SUCCESS;
    });
  }

  OpImplRegisterV2& InputsDataDependency(std::initializer_list<int32_t> inputs) {
    impl_->value_inputs.insert(impl_->value_inputs.end(), inputs);
    return *this;
  }
  OpImplRegisterV2& TilingInputsDataDependency(std::initializer_list<int32_t> inputs,
                                               std::initializer_list<TilingPlacement> = {}) {
    return InputsDataDependency(inputs);
  }

  // These speak to the graph engine, and have no bearing on a tiling.
  OpImplRegisterV2& InferShapeRange(InferShapeRangeKernelFunc) { return *this; }
  OpImplRegisterV2& InferFormat(InferFormatFunc) { return *this; }
  OpImplRegisterV2& HostInputs(std::initializer_list<int32_t>) { return *this; }
  OpImplRegisterV2& OutputShapeDependOnCompute(std::initializer_list<int32_t>) { return *this; }
  OpImplRegisterV2& NullableOutputs(std::initializer_list<int32_t>) { return *this; }
  template <typename... Default>
  OpImplRegisterV2& PrivateAttr(const ge::char_t*, const Default&...) {
    return *this;
  }

  // tilingcalc's own.
  OpImpl& impl() { return *impl_; }

 private:
  template <typename Slot, typename Function>
  OpImplRegisterV2& replace(Slot& slot, Function function) {
    if (function != nullptr) slot = function;
    return *this;
  }

  template <typename T, typename Function>
  OpImplRegisterV2& parse_into(Function function) {
    if (function != nullptr) impl_->create_compile_info = [] { return std::shared_ptr<void>(std::make_shared<T>()); };
    // The vendor's registry casts too. Both kinds of context have one address.
    return replace(impl_->own_parse, function).replace(impl_->tiling_parse, reinterpret_cast<KernelFunc>(function));
  }

  OpImpl* impl_;
};

// The vendor also has the function types under this name.
using OpImplKernelRegistry = OpImplRegisterV2;

}  // namespace gert

#define IMPL_OP(op_type) \
  [[maybe_unused]] static ::gert::OpImplRegisterV2 TILINGCALC_UNIQUE(op_impl_) = ::gert::OpImplRegisterV2(#op_type)
#define IMPL_OP_OPTILING(op_type) IMPL_OP(op_type)
#define IMPL_OP_INFERSHAPE(op_type) IMPL_OP(op_type)
