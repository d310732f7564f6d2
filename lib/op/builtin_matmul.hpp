// The built-in Matmul operator: a TilingParse and a tiling function, registered and launched like anyone's.
#pragma once

namespace tilingcalc {

// A call instead of a static object, which a static library would lose. Later calls do nothing.
void register_builtin_matmul();

}  // namespace tilingcalc
