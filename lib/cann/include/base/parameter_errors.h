// The macros of log/log.h that say why a parameter is refused. Each logs one error, and does not return.
// The file's name is tilingcalc's own.
#pragma once

#include <initializer_list>
#include <string>
#include <type_traits>

namespace tilingcalc::slog {

// An integer, or anything that makes a string.
struct Argument {
  template <typename T>
  Argument(T value) {  // NOLINT(performance-unnecessary-value-param): a reference would need a constant's definition
    if constexpr (std::is_integral_v<T>) {
      text = std::to_string(value);
    } else if constexpr (std::is_convertible_v<T, const char*>) {
      const char* characters = value;
      text = characters != nullptr ? characters : "nil";
    } else {
      text = std::string(value);
    }
  }

  std::string text;
};

// The first argument says who refuses, and the others take the place of each {} in turn.
void print_refusal(const char* pattern, std::initializer_list<Argument> arguments);

}  // namespace tilingcalc::slog

#define TILINGCALC_LOG_REFUSAL(pattern, ...) ::tilingcalc::slog::print_refusal(pattern, {__VA_ARGS__})

// (op, parameter, actual, expected)
#define OP_LOGE_FOR_INVALID_DTYPE(...) TILINGCALC_LOG_REFUSAL("{} has dtype {}, expected {}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM(...) TILINGCALC_LOG_REFUSAL("{} has rank {}, expected {}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE(...) TILINGCALC_LOG_REFUSAL("{} has value {}, expected {}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE(...) TILINGCALC_LOG_REFUSAL("{} has element count {}, expected {}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT(...) TILINGCALC_LOG_REFUSAL("{} has format {}, expected {}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_LISTSIZE(...) TILINGCALC_LOG_REFUSAL("{} has list size {}, expected {}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPE(...) TILINGCALC_LOG_REFUSAL("{} has shape {}, expected {}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_TENSORNUM(...) TILINGCALC_LOG_REFUSAL("{} has tensor count {}, expected {}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_STRIDE(...) TILINGCALC_LOG_REFUSAL("{} has stride {}, expected {}", __VA_ARGS__)

// (op, parameter, actual, reason)
#define OP_LOGE_FOR_INVALID_DTYPE_WITH_REASON(...) TILINGCALC_LOG_REFUSAL("{} has dtype {}: {}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPES_WITH_REASON(...) TILINGCALC_LOG_REFUSAL("{} have dtypes {}: {}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPE_WITH_REASON(...) TILINGCALC_LOG_REFUSAL("{} has shape {}: {}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPES_WITH_REASON(...) TILINGCALC_LOG_REFUSAL("{} have shapes {}: {}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE_WITH_REASON(...) TILINGCALC_LOG_REFUSAL("{} has value {}: {}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUES_WITH_REASON(...) TILINGCALC_LOG_REFUSAL("{} have values {}: {}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM_WITH_REASON(...) TILINGCALC_LOG_REFUSAL("{} has rank {}: {}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIMS_WITH_REASON(...) TILINGCALC_LOG_REFUSAL("{} have ranks {}: {}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE_WITH_REASON(...) \
  TILINGCALC_LOG_REFUSAL("{} has element count {}: {}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZES_WITH_REASON(...) \
  TILINGCALC_LOG_REFUSAL("{} have element counts {}: {}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_TENSORNUMS_WITH_REASON(...) \
  TILINGCALC_LOG_REFUSAL("{} have tensor counts {}: {}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT_WITH_REASON(...) TILINGCALC_LOG_REFUSAL("{} has format {}: {}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMATS_WITH_REASON(...) TILINGCALC_LOG_REFUSAL("{} have formats {}: {}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_LISTSIZE_WITH_REASON(...) TILINGCALC_LOG_REFUSAL("{} has list size {}: {}", __VA_ARGS__)

// (op, file, item, value, expected or reason)
#define OP_LOGE_FOR_INVALID_CONFIG(...) TILINGCALC_LOG_REFUSAL("in {}, {} is {}, expected {}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_CONFIG_WITH_REASON(...) TILINGCALC_LOG_REFUSAL("in {}, {} is {}: {}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_CONFIGS_WITH_REASON(...) TILINGCALC_LOG_REFUSAL("in {}, {} are {}: {}", __VA_ARGS__)

// (op, parameter, reason) and (node, reason)
#define OP_LOGE_FOR_INVALID_ARGUMENT_WITH_REASON(...) TILINGCALC_LOG_REFUSAL("{} is invalid: {}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_GRAPH_NODE(...) TILINGCALC_LOG_REFUSAL("the node is invalid: {}", __VA_ARGS__)

// (op, name or index, actual, expected)
#define OP_LOGE_WITH_INVALID_ATTR(...) TILINGCALC_LOG_REFUSAL("attribute {} is {}, expected {}", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_ATTR_SIZE(...) TILINGCALC_LOG_REFUSAL("attribute {} has size {}, expected {}", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_DTYPE(...) TILINGCALC_LOG_REFUSAL("input {} has dtype {}, expected {}", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_FORMAT(...) \
  TILINGCALC_LOG_REFUSAL("input {} has format {}, expected {}", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_SHAPE(...) TILINGCALC_LOG_REFUSAL("input {} has shape {}, expected {}", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_SHAPESIZE(...) \
  TILINGCALC_LOG_REFUSAL("input {} has element count {}, expected {}", __VA_ARGS__)

// (op, name)
#define OP_LOGE_WITH_INVALID_INPUT(...) TILINGCALC_LOG_REFUSAL("{} is required, but missing", __VA_ARGS__)

// (op, path, reason)
#define OP_LOGE_FOR_FILE_PATH(...) TILINGCALC_LOG_REFUSAL("the path {} is invalid: {}", __VA_ARGS__)
#define OP_LOGE_FOR_FILE_OPEN(...) TILINGCALC_LOG_REFUSAL("{} cannot be opened: {}", __VA_ARGS__)
#define OP_LOGE_FOR_FILE_PARSE(...) TILINGCALC_LOG_REFUSAL("{} cannot be parsed: {}", __VA_ARGS__)
