// What IMPL_OP_OPTILING, OP_ADD and their kin have registered in this process, by operator type.
// Lookups are safe from several threads; an operator is registered before it is used.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "register/op_impl_registry.h"

namespace tilingcalc {

// Null for a type that nothing was registered for. The pointer stays valid.
const gert::OpImpl* find_op_impl(std::string_view type);

// The part of it that the vendor's unit tests take.
inline const gert::OpImplFunctionsV2* find_op_functions(std::string_view type) { return find_op_impl(type); }

// The source files that registered a tiling function for the type. Several files mean several functions, of which
// the order of linking picks one.
std::vector<std::string> files_registering_tiling(std::string_view type);

// Those with a tiling function, sorted.
std::vector<std::string> tileable_op_types();

// "GRAPH_FAILED", or the number of a status that has no name.
std::string status_name(ge::graphStatus status);

}  // namespace tilingcalc
