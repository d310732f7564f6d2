// Graph prototypes: REG_OP(Name).INPUT(...).OUTPUT(...).OP_END_FACTORY_REG(Name). Tiling goes by the OP_ADD
// definition, so the macros drop their arguments and leave only the class op::Name.
#pragma once

#include "graph/operator.h"

namespace tilingcalc {

// What the chain of dots is applied to.
struct PrototypeChain {
  constexpr PrototypeChain next() const { return {}; }
};

}  // namespace tilingcalc

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a class's name.
#define REG_OP(name) \
  namespace op { class name : public ::ge::Operator { static void declare() { ::tilingcalc::PrototypeChain()
#define OP_END_FACTORY_REG(name) next(); } }; }
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

#define INPUT(...) next()
#define OPTIONAL_INPUT(...) next()
#define DYNAMIC_INPUT(...) next()
#define OUTPUT(...) next()
#define DYNAMIC_OUTPUT(...) next()
#define ATTR(...) next()
#define REQUIRED_ATTR(...) next()
#define DATATYPE(...) next()
