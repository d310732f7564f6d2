#include "tilingcalc/cann/tiling_scope.hpp"

#include <utility>

namespace tilingcalc {
namespace {

thread_local TilingScope* innermost = nullptr;

}  // namespace

TilingScope::TilingScope() : outer_(std::exchange(innermost, this)) {}
TilingScope::~TilingScope() { innermost = outer_; }
TilingScope* TilingScope::current() { return innermost; }

}  // namespace tilingcalc
