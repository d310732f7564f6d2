# Language level, optimisation, warnings and sanitizers for every target.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Without a build type: optimised, and without the debug information that would double the build time.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CXX_FLAGS MATCHES "-O")
  add_compile_options(-O2)
endif()

# A fused multiply-add would make printed estimates depend on the CPU.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off)
# The units are large, and GCC would spend a twentieth of its time collecting garbage.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(--param=ggc-min-heapsize=524288)
endif()
if(TILINGCALC_WERROR)
  add_compile_options(-Werror)
endif()

if(TILINGCALC_SANITIZE)
  add_compile_options(-fsanitize=${TILINGCALC_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
  add_link_options(-fsanitize=${TILINGCALC_SANITIZE})
endif()
