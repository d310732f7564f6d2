// From flags' text to a launch, for operators that are registered in this program.
#include "register/op_def_registry.h"
#include "support/catch.hpp"
#include "tilingcalc/cann/registry.hpp"
#include "tilingcalc/core/json.hpp"
#include "tilingcalc/op/bind.hpp"
#include "tilingcalc/op/elements.hpp"
#include "tilingcalc/op/infer.hpp"
#include "tilingcalc/op/launch.hpp"
#include "tilingcalc/op/tensor_text.hpp"
#include "tilingcalc/platform/catalogue.hpp"

using namespace tilingcalc;

namespace {

using Texts = std::vector<std::string>;

class Gather : public ops::OpDef {
 public:
  explicit Gather(const char* name) : OpDef(name) {
    Input("x").ParamType(ops::DYNAMIC).DataType({ge::DT_FLOAT16, ge::DT_INT8});
    Input("scale").ParamType(ops::OPTIONAL).DataType({ge::DT_FLOAT16, ge::DT_FLOAT});
    Input("index").DataTypeList({ge::DT_INT32, ge::DT_INT64}).ValueDepend(ops::REQUIRED);
    Output("y").DataType({ge::DT_FLOAT, ge::DT_INT32}).Follow("index", ops::FollowType::SHAPE);
    Output("count");
    Attr("axis").Int();
    Attr("gain").AttrType(ops::OPTIONAL).Float(2);
    Attr("dims").AttrType(ops::OPTIONAL).ListInt();
    ops::OpAICoreConfig small;
    small.Input("index").DataTypeList({ge::DT_INT32});
    AICore().AddConfig("ascend910b").AddConfig("ascend310p", small);
  }
};
OP_ADD(Gather);

class Unpack : public ops::OpDef {
 public:
  explicit Unpack(const char* name) : OpDef(name) {
    Input("x")
        .DataType({ge::DT_FLOAT16, ge::DT_INT8, ge::DT_INT8})
        .Format({ge::FORMAT_ND, ge::FORMAT_FRACTAL_NZ, ge::FORMAT_FRACTAL_NZ});
    Output("y")
        .ParamType(ops::DYNAMIC)
        .Follow("x", ops::FollowType::SHAPE)
        .DataType({ge::DT_FLOAT16, ge::DT_INT32, ge::DT_FLOAT16})
        .Format({ge::FORMAT_ND, ge::FORMAT_FRACTAL_NZ, ge::FORMAT_ND});
    Attr("num").AttrType(ops::OPTIONAL).Int(1);
    Attr("dtype").AttrType(ops::OPTIONAL).Int(-1);
  }
};
OP_ADD(Unpack);

ge::graphStatus count_inputs(gert::TilingContext* context) {
  context->SetBlockDim(context->GetComputeNodeInputNum());
  context->SetTilingKey(context->GetCompileInfo() == nullptr ? 0 : *context->GetCompileInfo<uint64_t>());
  context->GetRawTilingData()->SetDataSize(*context->GetAttrs()->GetInt(0));
  return ge::GRAPH_SUCCESS;
}

ge::graphStatus measure_json(gert::KernelContext* kernel) {
  const auto* context = static_cast<gert::TilingParseContext*>(kernel);
  *context->GetCompiledInfo<uint64_t>() += std::strlen(context->GetCompiledJson());
  return *context->GetCompiledJson() == '{' ? ge::GRAPH_SUCCESS : ge::GRAPH_PARAM_INVALID;
}

IMPL_OP_OPTILING(Bare).Tiling(count_inputs, 16);
IMPL_OP_OPTILING(Parsed).Tiling(count_inputs);
IMPL_OP_OPTILING(Parsed).Tiling(nullptr).TilingParse<uint64_t>(measure_json);

OpDescription described(const std::string& type, const Texts& inputs, const Texts& attributes) {
  OpDescription op{type};
  for (const std::string& text : inputs) op.inputs.push_back(parse_port(text));
  for (const std::string& text : attributes) op.attributes.push_back(parse_named_attribute(text));
  return op;
}

// Ports, then attributes, then notes.
std::string bound(const Texts& inputs, const Texts& attributes = {"axis=0"}, const char* soc = "ascend910b",
                  const char* type = "Gather") {
  Texts notes;
  const gert::OpImpl& impl = *find_op_impl(type);
  OpDescription op = bind(described(type, inputs, attributes), impl, *find_profile(soc), notes);
  std::string text = infer_outputs(op, impl, *find_profile(soc), notes);
  for (const std::vector<Port>& ports : {op.inputs, op.outputs}) {
    for (const Port& port : ports) {
      for (const TensorDescription& tensor : port) text += tensor.name + "=" + tensor_text(tensor) + " ";
      text += "| ";
    }
  }
  for (const Attribute& attribute : op.attributes)
    text += attribute.name + "=" + to_json(to_value(attribute.value)) + " ";
  for (const std::string& note : notes) text += note;
  return text;
}

uint64_t packed(const std::string& text) { return packed_values(parse_port(text).at(0)).at(0); }

}  // namespace

TEST_CASE("tensors go by position or by name") {
  const std::string expected = "x=int8:4 x=int8:5 | | index=int32:1=7 | y=int32:1 | | ";
  CHECK_THAT(bound({"int8:4", "int8:5", "none", "int32:1=7"}), has(expected));
  CHECK_THAT(bound({"Index=int32:1=7", "x0=int8:4", "x1=int8:5"}), has(expected));
  CHECK_THAT(bound({"a=int8:4", "b=int8:5", "scale=none", "index=int32:1=7"}), has(expected));
  CHECK_THROWS_WITH(bound({"index=int32:1=7", "other=int8:4"}), has("'index' stands where 'x' belongs"));
  CHECK_THROWS_WITH(bound({"index=int32:1=7", "index=int32:1=8"}), has("takes one tensor"));
  CHECK_THROWS_WITH(bound({"int8:4"}), has("input 'index' is required"));
}

TEST_CASE("types must be listed, together, for the chip") {
  CHECK_THROWS_WITH(bound({"bf16:4", "none", "int32:1=7"}),
                    has("'x' of Gather is bfloat16, but must be float16 or int8"));
  CHECK_THROWS_WITH(bound({"int8:4", "fp16:1", "int32:1=7"}), has("does not list these types together"));
  CHECK_THAT(bound({"fp16:4", "fp16:1", "int64:1=7"}), has("y=float32:1"));
  CHECK_THROWS_WITH(bound({"fp16:4", "none", "int64:1=7"}, {"axis=0"}, "ascend310p"), has("must be int32"));
  CHECK_THROWS_WITH(bound({"fp16:4", "none", "int64:1=7"}, {"axis=0"}, "ascend950"), has("no AddConfig for Ascend950"));
}

TEST_CASE("formats must be listed with their types, and ND stands for every plain one") {
  const auto unpacked = [](const char* input) { return bound({input}, {}, "ascend910b", "Unpack"); };
  CHECK_THROWS_AS(unpacked("fp16:32x32:NZ"), Unsupported);
  CHECK_THROWS_WITH(unpacked("int8:32x32"), has("has the format ND") && has("lists only FRACTAL_NZ"));
  CHECK_THAT(unpacked("fp16:1x2x3x4:NCHW"), has("y=float16:1x2x3x4:NCHW |") && !has("no InferDataType"));
}

TEST_CASE("what is guessed of an output is said") {
  const auto unpacked = [](const Texts& attributes) {
    return bound({"int8:32x32:NZ"}, attributes, "ascend910b", "Unpack");
  };
  CHECK_THAT(unpacked({}),
             has("y=int32:32x32:FRACTAL_NZ |") && has("'y' is taken to be int32") && has("--output-desc"));
  CHECK_THAT(unpacked({"dtype=1", "num=2"}),
             has("| y=float16:32x32 y=float16:32x32 |") && has("from the attribute 'dtype'") && has("have 2 tensors"));
}

TEST_CASE("attributes take the declared order, types and defaults") {
  const Texts inputs{"index=int32:1=7"};
  CHECK_THAT(bound(inputs), has("axis=0 gain=2.0 dims=[] "));
  CHECK_THAT(bound(inputs, {"dims=3", "gain=1", "AXIS=-1"}), has("axis=-1 gain=1.0 dims=[3] "));
  CHECK_THROWS_WITH(bound(inputs, {}), has("'axis' (int) is required"));
  CHECK_THROWS_WITH(bound(inputs, {"axis=1.5"}), has("'axis' has type int"));
  CHECK_THROWS_WITH(bound(inputs, {"axes=1"}), has("unknown attribute 'axes'"));
}

TEST_CASE("values are given to the inputs that are declared to need them") {
  CHECK_THROWS_WITH(bound({"index=int32:1"}), has("give its const_value"));
  CHECK_THAT(bound({"int8:1=3", "none", "int32:1=7"}), has("x=int8:1 |") && has("'x' is not declared value-dependent"));
}

TEST_CASE("values are packed in their type") {
  CHECK(packed("int16:2x2=[[1,-1],[2,3]]") == 0x0003'0002'ffff'0001);
  CHECK(packed("fp16:4=1,-2.5,65504,6e-8") == 0x0001'7bff'c100'3c00);
  CHECK(packed("fp16:3=0,2049,1e9") == 0x7c00'6800'0000);
  CHECK(packed("bf16:2=1,-0.1") == 0xbdcd'3f80);
  CHECK(packed("float:=0.5") == 0x3f00'0000);
  CHECK(packed("uint64:1=10000000000000000021") == 10000000000000000021U);
  CHECK_THROWS(packed("int8:1=128"));
  CHECK_THROWS_WITH(packed("int8:3=1,2"), has("2 given, but the shape has 3"));
}

TEST_CASE("a tensor is read as people type it") {
  for (const char* text : {"float16:8x2048", "half:8X2048", "DT_FLOAT16:[8, 2048]", "fp16:8*2048:nd"}) {
    CHECK(tensor_text(parse_port(text).at(0)) == "float16:8x2048");
  }
  CHECK(parse_port("int8:32x64:NZ").at(0).storage_shape == Dims{2, 2, 16, 32});
  CHECK(parse_port("int8:2x2x16x32:FRACTAL_NZ").at(0).origin_shape == Dims{32, 64});
  for (const char* text : {"float16", "8x8:float16", "fp16:8x", "fp16:-1", "fp16:1.5", "fp16:8:NX", "fp16:8:NZ"}) {
    CHECK_THROWS(parse_port(text));
  }
}

TEST_CASE("an attribute's type comes from its text") {
  for (const auto& [text, type] : {std::pair{"a=1", "int"},
                                   {"a=1e-5", "float"},
                                   {"a=True", "bool"},
                                   {"a=sum", "string"},
                                   {"a=", "string"},
                                   {"a=null", "string"},
                                   {"a=1,2", "list_int"},
                                   {"a=[1,2.5]", "list_float"},
                                   {"a=[[1],[]]", "list_list_int"},
                                   {"a:float32=1", "float"},
                                   {"a:str=1", "string"},
                                   {"a:listInt=1", "list_int"}}) {
    CHECK(type_name_of(parse_named_attribute(text).value) == type);
  }
  for (const char* text : {"a", "=1", "a:int=x", "a:tensor=1", "a=1e40", "a=[1,"})
    CHECK_THROWS(parse_named_attribute(text));
}

TEST_CASE("a launch passes the parsed compile info on, and reads the context back") {
  const ProfilePtr chip = find_profile("ascend910b");
  const LaunchResult parsed = launch(described("Parsed", {"fp16:1", "none", "fp16:2"}, {"size=3"}), chip, "{    }");
  CHECK(parsed.set.tiling_key == 6);
  CHECK(parsed.set.block_dim == 3);
  CHECK_FALSE(parsed.set.schedule_mode);
  CHECK(parsed.tiling_data == std::string(3, '\0'));

  CHECK(launch(described("Bare", {}, {"size=16"}), chip).set.tiling_key == 0);
  CHECK_THAT(launch(described("Bare", {}, {"size=17"}), chip).failure, has("set to 17 bytes, but its buffer holds 16"));
  CHECK(launch(described("Parsed", {}, {}), chip, "[]").failure == "TilingParse returned GRAPH_PARAM_INVALID");
  CHECK_THROWS_WITH(launch(described("Gather", {}, {}), chip), has("no tiling function"));
}
