// `api_conformance tiling-api-answers.jsonl` holds the tiling APIs beyond Matmul's to CANN's recorded answers.
// A line has a `function`, a `soc`, its `args` in the order of the signature, and its `results`. A line of the 910B
// also stands for each other chip that has no line for that call. Each struct is tried in both forms.

#include <fmt/core.h>

#include <cstring>
#include <fstream>
#include <functional>
#include <map>
#include <set>
#include <tuple>

#include "tiling/tiling_api.h"
#include "tilingcalc/cann/platform_bridge.hpp"
#include "tilingcalc/cann/tiling_scope.hpp"
#include "tilingcalc/core/json.hpp"
#include "tilingcalc/platform/catalogue.hpp"

namespace tilingcalc::tools {
namespace {

using namespace AscendC;
using platform_ascendc::PlatformAscendC;

// An out parameter that still has this value was left alone, which a line writes as null.
constexpr uint32_t kUntouched = 0xA5A5A5A5;

Value number(float value) { return static_cast<double>(value); }
Value number(std::integral auto value) { return value; }

#define PLAIN_FIELD(type, name) fields.add(#name, number(tiling.name));
#define CLASS_FIELD(type, name) fields.add(#name, number(tiling.get_##name()));
#define FIELDS_OF(Name)                                     \
  Value result_of(const AscendC::tiling::Name& tiling) {    \
    Value fields;                                           \
    TILINGCALC_FIELDS_OF_##Name(PLAIN_FIELD) return fields; \
  }                                                         \
  Value result_of(const optiling::Name& tiling) {           \
    Value fields;                                           \
    TILINGCALC_FIELDS_OF_##Name(CLASS_FIELD) return fields; \
  }
TILINGCALC_API_STRUCTS(FIELDS_OF)
Value result_of(uint32_t value) { return value == kUntouched ? Value() : Value(value); }

struct Arguments {
  const std::vector<Value>& values;
  fe::PlatFormInfos& platform;
  size_t next = 0;
};

// The value of a parameter of this type: the line's next argument, or a fresh result.
template <typename Parameter, typename T = std::remove_cvref_t<Parameter>>
T parameter(Arguments& arguments) {
  if constexpr (std::is_same_v<T, PlatformAscendC>) {
    return PlatformAscendC(&arguments.platform);
  } else if constexpr (std::is_same_v<Parameter, uint32_t&>) {
    return kUntouched;
  } else if constexpr (std::is_same_v<Parameter, T&>) {
    return T();
  } else {
    const Value& value = arguments.values.at(arguments.next++);
    const auto flag = [&](const char* name) { return value.find(name)->as_bool(); };
    if constexpr (std::is_same_v<T, ge::Shape>) {
      std::vector<int64_t> dims;
      for (const Value& dim : value.as_list()) dims.push_back(dim.as_integer());
      return ge::Shape(dims);
    } else if constexpr (std::is_same_v<T, ge::DataType>) {
      return ge::TypeUtils::SerialStringToDataType(value.as_text());
    } else if constexpr (std::is_same_v<T, ReducePattern>) {
      return value.as_text() == "AR" ? T::AR : T::RA;
    } else if constexpr (std::is_same_v<T, TopKMode>) {
      return value.as_text() == "TOPK_NORMAL" ? T::TOPK_NORMAL : T::TOPK_NSMALL;
    } else if constexpr (std::is_same_v<T, SortConfig>) {
      return {value.find("type")->as_text() == "MERGE_SORT" ? SortType::MERGE_SORT : SortType::RADIX_SORT,
              flag("isDescend"), flag("hasSrcIndex"), flag("hasDstIndex")};
    } else if constexpr (std::is_same_v<T, TopKConfig>) {
      const std::string order = value.find("order")->as_text();
      return {value.find("algo")->as_text() == "MERGE_SORT" ? TopKAlgo::MERGE_SORT : TopKAlgo::RADIX_SELECT,
              order == "UNSET"     ? TopKOrder::UNSET
              : order == "LARGEST" ? TopKOrder::LARGEST
                                   : TopKOrder::SMALLEST,
              flag("sorted")};
    } else if constexpr (std::is_same_v<T, bool>) {
      return value.as_bool();
    } else {
      return static_cast<T>(value.as_integer());
    }
  }
}

template <typename T>
constexpr bool kIsResult = std::is_reference_v<T> && !std::is_const_v<std::remove_reference_t<T>>;

// Gives what the function returns, and then its out parameters.
using Caller = std::function<std::vector<Value>(Arguments)>;

class Functions {
 public:
  template <typename Result, typename... Parameters>
  void add_pointer(const std::string& name, Result (*function)(Parameters...)) {
    add<Result, Parameters...>(name, function);
  }

  // The function is called with the types that CANN declares.
  template <typename Result, typename... Parameters, typename Function>
  void add(const std::string& name, Function function) {
    const size_t count =
        (size_t{0} + ... + (!kIsResult<Parameters> && !std::is_same_v<Parameters, const PlatformAscendC&>));
    callers[{name, count}].emplace_back([function](Arguments arguments) {
      std::tuple<std::remove_cvref_t<Parameters>...> values{parameter<Parameters>(arguments)...};
      std::vector<Value> results;
      if constexpr (std::is_void_v<Result>) {
        std::apply(function, values);
      } else {
        results.emplace_back(std::apply(function, values));
      }
      const auto keep = [&](auto is_result, const auto& value) {
        if constexpr (is_result) results.push_back(result_of(value));
      };
      std::apply([&](const auto&... value) { (keep(std::bool_constant<kIsResult<Parameters>>(), value), ...); },
                 values);
      return results;
    });
  }

  // Overloads differ in how many arguments their lines have.
  std::map<std::pair<std::string, size_t>, std::vector<Caller>> callers;
};

std::vector<Value> call_basic_block(Arguments arguments) {
  ::SoftMaxTiling plain;
  optiling::SoftMaxTiling tiling;
  tiling.set_srcK(plain.srcK = static_cast<uint32_t>(arguments.values.at(0).find("srcK")->as_integer()));
  tiling.set_tailM(plain.tailM = static_cast<uint32_t>(arguments.values.at(0).find("tailM")->as_integer()));
  const auto size = static_cast<uint32_t>(arguments.values.at(1).as_integer());
  return {IsBasicBlockInSoftMax(plain, size) == IsBasicBlockInSoftMax(tiling, size) ? IsBasicBlockInSoftMax(plain, size)
                                                                                    : Value()};
}

// Reads the bytes at the offsets that the vendor's kernel uses.
Value mc2_fields(const uint8_t* bytes, std::initializer_list<std::tuple<const char*, size_t, size_t>> layout) {
  Value fields;
  for (const auto& [name, offset, size] : layout) {
    std::array<uint32_t, 8> words{};
    if (size <= sizeof words) std::memcpy(words.data(), bytes + offset, size);
    fields.add(name, size <= 4              ? words[0]
                     : size == sizeof words ? Value::list_of(words)
                                            : reinterpret_cast<const char*>(bytes + offset));
  }
  return fields;
}

std::vector<Value> call_mc2(Arguments arguments) {
  const auto word = [](const Value& value) { return static_cast<uint32_t>(value.as_integer()); };
  const auto byte = [](const Value& value) { return static_cast<uint8_t>(value.as_integer()); };
  const std::vector<Value>& given = arguments.values;
  Mc2CcTilingConfig config(given[0].as_text(), word(given[1]), given[2].as_text(), word(given[3]), byte(given[4]),
                           byte(given[5]), byte(given[6]));
  struct {
    ::Mc2InitTiling init;
    std::array<::Mc2CcTiling, 2> cc;
  } data;
  const auto take = [&](const std::vector<Value>& step) {
    const std::string method = step.at(0).as_text(), text = step.at(1).as_text();
    if (method == "GetTiling")
      return text == "init" ? config.GetTiling(data.init) : config.GetTiling(data.cc[text == "cc1" ? 1 : 0]);
    if (method == "SetGroupName") return config.SetGroupName(text);
    if (method == "SetAlgConfig") return config.SetAlgConfig(text);
    if (method == "SetOpType") return config.SetOpType(word(step[1]));
    if (method == "SetReduceType") return config.SetReduceType(word(step[1]), byte(step.at(2)), byte(step.at(3)));
    if (method == "SetStepSize") return config.SetStepSize(byte(step[1]));
    if (method == "SetSkipLocalRankCopy") return config.SetSkipLocalRankCopy(byte(step[1]));
    if (method == "SetSkipBufferWindowCopy") return config.SetSkipBufferWindowCopy(byte(step[1]));
    if (method == "SetDebugMode") return config.SetDebugMode(byte(step[1]));
    if (method == "SetQueueNum") return config.SetQueueNum(static_cast<uint16_t>(word(step[1])));
    if (method == "SetCommBlockNum") return config.SetCommBlockNum(static_cast<uint16_t>(word(step[1])));
    if (method == "SetCommEngine") return config.SetCommEngine(byte(step[1]));
    throw std::invalid_argument("Mc2CcTilingConfig has no method " + method);
  };
  std::vector<Value> results{Value::list()};
  for (const Value& step : given[7].as_list()) results[0].push(take(step.as_list()));
  results.push_back(mc2_fields(data.init.reserved, {{"version", 0, 4},
                                                    {"mc2HcommCnt", 4, 4},
                                                    {"offset", 8, 32},
                                                    {"debugMode", 40, 1},
                                                    {"preparePosition", 41, 1},
                                                    {"queueNum", 42, 2},
                                                    {"commBlockNum", 44, 2},
                                                    {"devType", 46, 1}}));
  for (const ::Mc2CcTiling& cc : data.cc) {
    results.push_back(mc2_fields(cc.reserved, {{"skipLocalRankCopy", 0, 1},
                                               {"skipBufferWindowCopy", 1, 1},
                                               {"stepSize", 2, 1},
                                               {"version", 3, 1},
                                               {"commEngine", 13, 1},
                                               {"srcDataType", 14, 1},
                                               {"dstDataType", 15, 1},
                                               {"groupName", 16, 128},
                                               {"algConfig", 144, 128},
                                               {"opType", 272, 4},
                                               {"reduceType", 276, 4}}));
  }
  return results;
}

Functions all_functions() {
  Functions all;
  using Shape = const ge::Shape&;
  using Platform = const PlatformAscendC&;
  using U = uint32_t;
  // clang-format off
#define ADD(name) all.add_pointer(#name, name);
#define OVERLOAD(name, Result, ...) all.add<Result, __VA_ARGS__>(#name, [](auto&&... values) { return name(values...); });
#define SIZE(Name) ADD(Get##Name##MaxMinTmpSize)
#define FACTOR(Name) ADD(Get##Name##TmpBufferFactorSize)
#define BOTH(Name) SIZE(Name) FACTOR(Name)
#define BOUNDS(Name) ADD(Get##Name##MaxTmpSize) ADD(Get##Name##MinTmpSize)
#define BOUNDS_OF(Name, ...) OVERLOAD(Get##Name##MaxTmpSize, U, __VA_ARGS__) OVERLOAD(Get##Name##MinTmpSize, U, __VA_ARGS__)
#define REDUCE(Name) SIZE(Reduce##Name)
#define TILINGS(form)                                                                             \
  OVERLOAD(SoftMaxTilingFunc, void, Shape, U, U, form::SoftMaxTiling&)                                \
  OVERLOAD(SoftMaxFlashTilingFunc, void, Shape, U, U, form::SoftMaxTiling&, bool)                     \
  OVERLOAD(SoftMaxGradTilingFunc, void, Shape, U, U, form::SoftMaxTiling&, bool)                      \
  OVERLOAD(SoftMaxFlashV2TilingFunc, void, Shape, U, U, U, form::SoftMaxTiling&, bool, bool, bool)    \
  OVERLOAD(TopKTilingFunc, bool, Platform, int, int, int, U, bool, TopKMode, bool, form::TopkTiling&) \
  OVERLOAD(GetLayerNormNDTilingInfo, void, Shape, U, U, bool, form::LayerNormTiling&)                 \
  OVERLOAD(GetLayerNormNDTilingInfo, void, Shape, U, U, bool, bool, form::LayerNormSeparateTiling&)   \
  OVERLOAD(GetRmsNormTilingInfo, bool, Shape, Shape, U, U, form::RmsNormTiling&, bool)
  TILINGCALC_ELEMENTWISE_NAMES(BOTH) TILINGCALC_REDUCTION_NAMES(REDUCE) TILINGS(optiling) TILINGS(AscendC::tiling)
  BOTH(Exp) BOTH(SwiGLU) BOTH(Round) BOTH(Power) BOTH(AscendQuant)
  SIZE(DropOut) SIZE(ReGlu) SIZE(Sigmoid) SIZE(Gelu) SIZE(Sort) SIZE(Sum) SIZE(Mean) SIZE(CumSum) SIZE(BroadCast)
  SIZE(WelfordUpdate) SIZE(WelfordFinalize) SIZE(Normalize) SIZE(RmsNorm) SIZE(AscendDequant) SIZE(AscendAntiQuant)
  SIZE(Select) SIZE(SelectWithBytesMask) BOUNDS_OF(DropOut, Shape, U, bool) BOUNDS_OF(Gelu, Shape, U)
  BOUNDS_OF(Select, Shape, Shape, U, Shape, U, bool) BOUNDS_OF(SelectWithBytesMask, Shape, Shape, U, Shape, U, bool)
  BOUNDS_OF(AscendAntiQuant, Shape, Shape, bool, ge::DataType, ge::DataType)
  BOUNDS(SoftMax) BOUNDS(SoftMaxFlash) BOUNDS(SoftMaxGrad) BOUNDS(SoftMaxFlashV2)
  ADD(GetSiluTmpSize) ADD(GetSwishTmpSize) ADD(GetConcatTmpSize) ADD(GetSortTmpSize)
  OVERLOAD(GetLayerNormMaxMinTmpSize, void, Shape, U, bool, U&, U&)
  OVERLOAD(GetLayerNormMaxMinTmpSize, void, Shape, U, bool, bool, bool, U&, U&)
  OVERLOAD(GetTopKMaxMinTmpSize, bool, Platform, int, int, bool, bool, TopKMode, bool, U, U&, U&)
  OVERLOAD(GetTopKMaxMinTmpSize, bool, int, int, int, bool, bool, TopKMode, bool, ge::DataType, const TopKConfig&, U&, U&)
  all.callers[{"IsBasicBlockInSoftMax", 2}] = {call_basic_block};
  // clang-format on
  all.callers[{"Mc2CcTilingConfig", 8}] = {call_mc2};
  return all;
}

bool holds(const Functions& functions, const Value& line, const std::string& soc) {
  const std::string name = line.find("function")->as_text();
  const std::vector<Value>& arguments = line.find("args")->items();
  TilingScope scope;
  scope.chip = chip_named(soc).profile;
  fe::PlatFormInfos platform = platform_infos(scope.chip);
  const auto found = functions.callers.find({name, arguments.size()});
  if (found == functions.callers.end())
    throw std::invalid_argument(fmt::format("line {}: {} is unknown", line.line(), name));
  for (const Caller& caller : found->second) {
    const std::vector<Value> results = caller({arguments, platform});
    if (results == line.find("results")->items()) continue;
    fmt::print(stderr, "line {}: {} on {} gives {}\n", line.line(), name, soc, to_json(Value::list_of(results)));
    return false;
  }
  return true;
}

int run(const std::string& path) {
  std::ifstream file(path);
  std::vector<Value> lines;
  for_each_json(file, path, [&](Value line) { lines.push_back(std::move(line)); });
  const auto call_of = [](const Value& line) { return line.find("function")->as_text() + to_json(*line.find("args")); };
  std::set<std::string> recorded;
  for (const Value& line : lines) recorded.insert(line.find("soc")->as_text() + call_of(line));

  const Functions functions = all_functions();
  size_t held = 0;
  for (const Value& line : lines) {
    const std::string soc = line.find("soc")->as_text();
    bool is_right = holds(functions, line, soc);
    for (const std::string other : {"ascend310p", "ascend950"}) {
      if (soc == "ascend910b" && !recorded.contains(other + call_of(line))) is_right &= holds(functions, line, other);
    }
    held += is_right ? 1 : 0;
  }
  fmt::print("{:5} of {:5} calls of the other tiling APIs that give exactly CANN's answer\n", held, lines.size());
  return !lines.empty() && held == lines.size() ? 0 : 1;
}

}  // namespace
}  // namespace tilingcalc::tools

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("usage: api_conformance tiling-api-answers.jsonl");
  return tilingcalc::tools::run(argv[1]);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
