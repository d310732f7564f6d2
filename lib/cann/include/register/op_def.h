// An operator's definition: its inputs, outputs and attributes in order, their types, and its functions.
// What concerns only the kernel's build or the graph engine is accepted and not kept.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "graph/operator_reg.h"
#include "register/op_impl_registry.h"

#define FUNC_CHECK_SUPPORTED "check_supported"
#define FUNC_OP_SELECT_FORMAT "op_select_format"

namespace optiling {

using OP_CHECK_FUNC = ge::graphStatus (*)(const ge::Operator&, ge::AscendString&);

// Registers a function for the graph engine, which alone would call it.
class OpCheckFuncHelper {
 public:
  OpCheckFuncHelper(const ge::AscendString&, const ge::AscendString&, OP_CHECK_FUNC) {}
};

}  // namespace optiling

namespace ops {

enum Option { IGNORE, OPTIONAL, REQUIRED, DYNAMIC, VIRTUAL };
enum class DependScope : uint32_t { ALL, TILING, INVALID_SCOPE };
enum class FollowType : uint32_t { ALL, DTYPE, FORMAT, SHAPE, INVALID_TYPE };
enum class FormatCheckOption : uint32_t { DEFAULT, STRICT, MAX };
enum class CommentSection : uint32_t { CATEGORY, BRIEF, CONSTRAINTS, RESTRICTIONS, SEE, THIRDPARTYFWKCOMPAT };
enum class HcclServerType : uint32_t { AICPU, AICORE, CCU, MAX };
enum class ScalarType : uint32_t { UINT64, INT64, UINT32, INT32, UINT16, INT16, UINT8, INT8, FLOAT32, FLOAT16 };

// What an output is filled with before the kernel runs.
struct ScalarVar {
  template <typename T>
  ScalarVar(ScalarType, T) {}
};

// What an OpParamDef was told. This struct is tilingcalc's own, as are AttrSpec and every lower-case member below.
struct ParamSpec {
  // From DataType() or Format(), entry i goes in step with entry i of the other ports. From DataTypeList() or
  // FormatList(), any goes with any.
  template <typename T>
  struct List {
    std::vector<T> entries;
    bool in_step = true;
  };

  std::string name;
  Option option = REQUIRED;
  List<ge::DataType> dtypes;
  List<ge::Format> formats, unknown_shape_formats;
  Option value_depend = IGNORE;
  // The inputs whose dtype and shape this one has, if any.
  std::string dtype_of, shape_of;
};

class OpParamDef {
 public:
  explicit OpParamDef(const char* name) { spec_.name = name; }

  OpParamDef& ParamType(Option param_type) { return set(spec_.option, param_type); }
  OpParamDef& DataType(std::vector<ge::DataType> types) { return set(spec_.dtypes, {std::move(types)}); }
  OpParamDef& DataTypeList(std::vector<ge::DataType> types) { return set(spec_.dtypes, {std::move(types), false}); }
  OpParamDef& Format(std::vector<ge::Format> formats) { return set(spec_.formats, {std::move(formats)}); }
  OpParamDef& FormatList(std::vector<ge::Format> formats) { return set(spec_.formats, {std::move(formats), false}); }
  OpParamDef& UnknownShapeFormat(std::vector<ge::Format> formats) {
    return set(spec_.unknown_shape_formats, {std::move(formats)});
  }
  OpParamDef& ValueDepend(Option need, DependScope = DependScope::ALL) { return set(spec_.value_depend, need); }
  OpParamDef& Follow(const char* paramName, FollowType ftype = FollowType::ALL) {
    if (ftype == FollowType::ALL || ftype == FollowType::DTYPE) spec_.dtype_of = paramName;
    if (ftype == FollowType::ALL || ftype == FollowType::SHAPE) spec_.shape_of = paramName;
    return *this;
  }

  OpParamDef& DataTypeForBinQuery(const std::vector<ge::DataType>&) { return *this; }
  OpParamDef& FormatForBinQuery(const std::vector<ge::Format>&) { return *this; }
  OpParamDef& AutoContiguous() { return *this; }
  OpParamDef& IgnoreContiguous() { return *this; }
  OpParamDef& Scalar() { return *this; }
  OpParamDef& ScalarList() { return *this; }
  OpParamDef& To(ge::DataType) { return *this; }
  OpParamDef& To(const char*) { return *this; }
  OpParamDef& InitValue(uint64_t) { return *this; }
  OpParamDef& InitValue(const ScalarVar&) { return *this; }
  OpParamDef& InitValue(const std::vector<ScalarVar>&) { return *this; }
  OpParamDef& OutputShapeDependOnCompute() { return *this; }
  OpParamDef& Version(uint32_t) { return *this; }
  OpParamDef& Comment(const char*) { return *this; }

  const ParamSpec& spec() const { return spec_; }

 private:
  template <typename T>
  OpParamDef& set(T& setting, T value) {
    setting = std::move(value);
    return *this;
  }

  ParamSpec spec_;
};

struct AttrSpec {
  std::string name;
  bool required = true;
  bool has_default = false;
  // Gives the type, and the default if there is one. In the order of gert::AttrKind.
  std::variant<bool, int64_t, float, std::string, std::vector<bool>, std::vector<int64_t>, std::vector<float>,
               std::vector<std::string>, std::vector<std::vector<int64_t>>>
      value;
};

class OpAttrDef {
 public:
  explicit OpAttrDef(const char* name) { spec_.name = name; }

  OpAttrDef& AttrType(Option attr_type) {
    spec_.required = attr_type != OPTIONAL;
    return *this;
  }

  OpAttrDef& Bool() { return typed<bool>(); }
  OpAttrDef& Int() { return typed<int64_t>(); }
  OpAttrDef& Float() { return typed<float>(); }
  OpAttrDef& String() { return typed<std::string>(); }
  OpAttrDef& ListBool() { return typed<std::vector<bool>>(); }
  OpAttrDef& ListInt() { return typed<std::vector<int64_t>>(); }
  OpAttrDef& ListFloat() { return typed<std::vector<float>>(); }
  OpAttrDef& ListListInt() { return typed<std::vector<std::vector<int64_t>>>(); }

  OpAttrDef& Bool(bool value) { return typed(value, true); }
  OpAttrDef& Int(int64_t value) { return typed(value, true); }
  OpAttrDef& Float(float value) { return typed(value, true); }
  OpAttrDef& String(const char* value) { return typed(std::string(value != nullptr ? value : ""), true); }
  OpAttrDef& ListBool(std::vector<bool> value) { return typed(std::move(value), true); }
  OpAttrDef& ListInt(std::vector<int64_t> value) { return typed(std::move(value), true); }
  OpAttrDef& ListFloat(std::vector<float> value) { return typed(std::move(value), true); }
  OpAttrDef& ListListInt(std::vector<std::vector<int64_t>> value) { return typed(std::move(value), true); }

  OpAttrDef& Version(uint32_t) { return *this; }
  OpAttrDef& Comment(const char*) { return *this; }

  const AttrSpec& spec() const { return spec_; }

 private:
  template <typename T>
  OpAttrDef& typed(T value = {}, bool is_default = false) {
    spec_.value.template emplace<T>(std::move(value));
    spec_.has_default = is_default;
    return *this;
  }

  AttrSpec spec_;
};

// Inputs and outputs, in the order in which they were first named.
class ParamOwner {
 public:
  OpParamDef& Input(const char* name) { return named(inputs_, name); }
  OpParamDef& Output(const char* name) { return named(outputs_, name); }

  const std::deque<OpParamDef>& declared_inputs() const { return inputs_; }
  const std::deque<OpParamDef>& declared_outputs() const { return outputs_; }

 protected:
  template <typename Def>
  static Def& named(std::deque<Def>& defs, const char* name) {
    for (Def& def : defs) {
      if (def.spec().name == name) return def;
    }
    return defs.emplace_back(name);
  }

 private:
  std::deque<OpParamDef> inputs_, outputs_;
};

// What differs on one chip.
class OpAICoreConfig : public ParamOwner {
 public:
  OpAICoreConfig() = default;
  OpAICoreConfig(const char*) {}

  OpAICoreConfig& DynamicCompileStaticFlag(bool) { return *this; }
  OpAICoreConfig& DynamicFormatFlag(bool) { return *this; }
  OpAICoreConfig& DynamicRankSupportFlag(bool) { return *this; }
  OpAICoreConfig& DynamicShapeSupportFlag(bool) { return *this; }
  OpAICoreConfig& NeedCheckSupportFlag(bool) { return *this; }
  OpAICoreConfig& PrecisionReduceFlag(bool) { return *this; }
  OpAICoreConfig& ExtendCfgInfo(const char*, const char*) { return *this; }
};

class OpAICoreDef {
 public:
  using CheckFunc = optiling::OP_CHECK_FUNC;
  using GeneralizeFunc = ge::graphStatus (*)(const ge::Operator&, const ge::AscendString&, ge::AscendString&);

  OpAICoreDef& SetTiling(gert::OpImplRegisterV2::TilingKernelFunc func) {
    tiling_ = func;
    return *this;
  }
  gert::OpImplRegisterV2::TilingKernelFunc GetTiling() const { return tiling_; }
  OpAICoreDef& AddConfig(const char* soc, const OpAICoreConfig& aicore_config = {}) {
    configs_[soc] = aicore_config;
    return *this;
  }

  OpAICoreDef& SetCheckSupport(CheckFunc func) {
    check_support_ = func;
    return *this;
  }
  OpAICoreDef& SetOpSelectFormat(CheckFunc func) {
    select_format_ = func;
    return *this;
  }
  CheckFunc GetCheckSupport() const { return check_support_; }
  CheckFunc GetOpSelectFormat() const { return select_format_; }

  OpAICoreDef& SetOpSupportInfo(CheckFunc) { return *this; }
  OpAICoreDef& SetOpSpecInfo(CheckFunc) { return *this; }
  OpAICoreDef& SetParamGeneralize(GeneralizeFunc) { return *this; }
  OpAICoreDef& LaunchWithZeroEleOutputTensors(bool) { return *this; }

  const std::map<std::string, OpAICoreConfig>& configs() const { return configs_; }

 private:
  gert::OpImplRegisterV2::TilingKernelFunc tiling_ = nullptr;
  std::map<std::string, OpAICoreConfig> configs_;
  CheckFunc check_support_ = nullptr;
  CheckFunc select_format_ = nullptr;
};

class OpAICPUDef {
 public:
  OpAICPUDef& ExtendCfgInfo(const char*, const char*) { return *this; }
};
using OpHostCPUDef = OpAICPUDef;

class OpMC2Def {
 public:
  OpMC2Def& HcclGroup(const char*) { return *this; }
  OpMC2Def& HcclGroup(std::initializer_list<const char*>) { return *this; }
  OpMC2Def& HcclGroup(const std::vector<const char*>&) { return *this; }
  OpMC2Def& HcclServerType(ops::HcclServerType, const char* = nullptr) { return *this; }
};

class OpDef : public ParamOwner {
 public:
  explicit OpDef(const char* type) : type_(type) {}
  virtual ~OpDef() = default;

  OpAttrDef& Attr(const char* name) { return named(attrs_, name); }
  OpAICoreDef& AICore() { return ai_core_; }
  OpAICPUDef& AICPU() { return cpu_; }
  OpHostCPUDef& HostCPU() { return cpu_; }
  OpMC2Def& MC2() { return mc2_; }

  OpDef& SetInferShape(gert::OpImplRegisterV2::InferShapeKernelFunc func) {
    infer_shape_ = func;
    return *this;
  }
  OpDef& SetInferDataType(gert::OpImplRegisterV2::InferDataTypeKernelFunc func) {
    infer_datatype_ = func;
    return *this;
  }
  gert::OpImplRegisterV2::InferShapeKernelFunc GetInferShape() const { return infer_shape_; }
  gert::OpImplRegisterV2::InferDataTypeKernelFunc GetInferDataType() const { return infer_datatype_; }
  const ge::AscendString& GetOpType() const { return type_; }

  OpDef& SetInferShapeRange(gert::OpImplRegisterV2::InferShapeRangeKernelFunc) { return *this; }
  OpDef& Comment(CommentSection, const char*) { return *this; }
  OpDef& FormatMatchMode(FormatCheckOption) { return *this; }
  OpDef& EnableFallBack() { return *this; }

  const std::deque<OpAttrDef>& declared_attrs() const { return attrs_; }
  const OpAICoreDef& declared_ai_core() const { return ai_core_; }

 private:
  ge::AscendString type_;
  std::deque<OpAttrDef> attrs_;
  OpAICoreDef ai_core_;
  OpAICPUDef cpu_;
  OpMC2Def mc2_;
  gert::OpImplRegisterV2::InferShapeKernelFunc infer_shape_ = nullptr;
  gert::OpImplRegisterV2::InferDataTypeKernelFunc infer_datatype_ = nullptr;
};

}  // namespace ops
