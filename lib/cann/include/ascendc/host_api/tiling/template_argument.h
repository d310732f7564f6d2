// Template tiling keys: one value for each declared parameter, packed into a key with the first in the lowest bits.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

#include "graph/c_types.h"
#include "graph/compiler_def.h"

#define ASCENDC_TPL_1_BW 1
#define ASCENDC_TPL_2_BW 2
#define ASCENDC_TPL_4_BW 4
#define ASCENDC_TPL_8_BW 8

// How a UINT lists its values: a count and that many inclusive ranges; one by one; or ranges, then one by one.
#define ASCENDC_TPL_UI_RANGE 0
#define ASCENDC_TPL_UI_LIST 1
#define ASCENDC_TPL_UI_MIX 2

#define ASCENDC_TPL_AIV_ONLY 0
#define ASCENDC_TPL_AIC_ONLY 1
#define ASCENDC_TPL_MIX_AIV_1_0 4
#define ASCENDC_TPL_MIX_AIC_1_0 5
#define ASCENDC_TPL_MIX_AIC_1_1 6
#define ASCENDC_TPL_MIX_AIC_1_2 7
#define ASCENDC_TPL_AICORE 8
#define ASCENDC_TPL_VECTORCORE 9
#define ASCENDC_TPL_MIX_AICORE 10
#define ASCENDC_TPL_MIX_VECTOR_CORE 11

#define ASCENDC_TPL_INPUT(index) (100000000 + (index))
#define ASCENDC_TPL_OUTPUT(index) (900000000 + (index))

inline constexpr uint64_t INVALID_TILING_KEY = UINT64_MAX;

namespace tilingcalc::tpl {

// Any integer, bool or enumerator.
struct Number {
  template <typename T>
  Number(T given) : value(static_cast<uint64_t>(given)) {}

  uint64_t value;
};

struct Parameter {
  const char* name;
  uint64_t bits;
  // A UINT's mode and values, whose position is what the key holds. Empty for a parameter that is held as it is.
  std::vector<Number> listing;
};

// One ASCENDC_TPL_SEL. It is kept as text, because it may use names that only the kernel's build knows.
struct Selection {
  const char* text;
  const char* file;
  int line;
};
[[maybe_unused]] static std::vector<Selection> selections_of_this_source;

// Remembers the kernels that a source file declares in `header`, so that a key which it makes by hand can be checked.
bool declare_kernels(const char* source, const char* header, const std::vector<Parameter>& parameters,
                     const std::vector<Selection>& selections);

// Logs, and gives INVALID_TILING_KEY, for an undeclared UINT value or more than 64 bits.
uint64_t pack_key(const std::vector<Parameter>& parameters, const std::vector<Selection>& selections,
                  std::initializer_list<Number> values);

}  // namespace tilingcalc::tpl

#define ASCENDC_TPL_DTYPE_DECL(name, ...) (::tilingcalc::tpl::Parameter{#name, 8, {}})
#define ASCENDC_TPL_DATATYPE_DECL(name, ...) (::tilingcalc::tpl::Parameter{#name, 8, {}})
#define ASCENDC_TPL_FORMAT_DECL(name, ...) (::tilingcalc::tpl::Parameter{#name, 8, {}})
#define ASCENDC_TPL_KERNEL_TYPE_DECL(name, ...) (::tilingcalc::tpl::Parameter{#name, 8, {}})
#define ASCENDC_TPL_SHARED_KERNEL_TYPE_DECL(name, ...) (::tilingcalc::tpl::Parameter{#name, 8, {}})
#define ASCENDC_TPL_BOOL_DECL(name, ...) (::tilingcalc::tpl::Parameter{#name, 1, {}})
#define ASCENDC_TPL_UINT_DECL(name, width, ...)                      \
  (::tilingcalc::tpl::Parameter{#name, static_cast<uint64_t>(width), \
                                std::initializer_list<::tilingcalc::tpl::Number>{__VA_ARGS__}})

#define ASCENDC_TPL_ARGS_DECL(op, ...)                                                                        \
  [[maybe_unused]] static const std::vector<::tilingcalc::tpl::Parameter> g_tilingDeclareParams{__VA_ARGS__}; \
  [[maybe_unused]] static const bool TILINGCALC_UNIQUE(declared_) = ::tilingcalc::tpl::declare_kernels(       \
      __BASE_FILE__, __FILE__, g_tilingDeclareParams, ::tilingcalc::tpl::selections_of_this_source);

// The combinations of values for which a kernel is built. In their text, a combination ends with a semicolon, and each
// of its parameters is a quoted name followed by its values.
// clang-format off
#define ASCENDC_TPL_ARGS_SEL(...) __VA_ARGS__;
#define ASCENDC_TPL_DTYPE_SEL(name, ...) #name __VA_ARGS__
#define ASCENDC_TPL_DATATYPE_SEL(name, ...) #name __VA_ARGS__
#define ASCENDC_TPL_FORMAT_SEL(name, ...) #name __VA_ARGS__
#define ASCENDC_TPL_BOOL_SEL(name, ...) #name __VA_ARGS__
#define ASCENDC_TPL_UINT_SEL(name, ...) #name __VA_ARGS__
#define ASCENDC_TPL_SHARED_KERNEL_TYPE_SEL(name, ...) #name __VA_ARGS__
#define ASCENDC_TPL_KERNEL_TYPE_SEL(...)
#define ASCENDC_TPL_DETERMINISTIC_SEL(...)
#define ASCENDC_TPL_TILING_STRUCT_SEL(...)
// clang-format on
#define TILINGCALC_TEXT(...) #__VA_ARGS__
#define ASCENDC_TPL_SEL(...)                                                                                       \
  [[maybe_unused]] static const bool TILINGCALC_UNIQUE(selected_) =                                                \
      (::tilingcalc::tpl::selections_of_this_source.push_back({TILINGCALC_TEXT(__VA_ARGS__), __FILE__, __LINE__}), \
       true);

#define GET_TPL_TILING_KEY(...) \
  ::tilingcalc::tpl::pack_key(g_tilingDeclareParams, ::tilingcalc::tpl::selections_of_this_source, {__VA_ARGS__})
#define ASCENDC_TPL_SEL_PARAM(context, ...) (context)->SetTilingKey(GET_TPL_TILING_KEY(__VA_ARGS__))
