# Language level, optimisation, warnings and sanitizers for every target.

if((CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 10) OR
   (CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 14))
  # The leading space keeps CMake from wrapping the line.
  message(FATAL_ERROR " tilingcalc needs g++ 10 or clang++ 14 or later, but ${CMAKE_CXX_COMPILER} is version "
                      "${CMAKE_CXX_COMPILER_VERSION}. Name a newer one in CXX, and use a new build folder.")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The layers in hot_layers get hot_level. Without a build type there is no debug information, which would double the
# build time.
if(TILINGCALC_SANITIZE)
  # Unoptimised, the property tests would take ten minutes under the sanitizers.
  set(hot_layers core matmul)
  set(hot_level -O1)
elseif(TILINGCALC_QUICK)
  set(hot_layers core matmul)
  set(hot_level -O2)
elseif(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CXX_FLAGS MATCHES "-O")
  # Nearly all the time of a sweep is spent in these. The rest takes -O1, which compiles a quarter faster.
  set(hot_layers core matmul cann input)
  set(hot_level -O2)
  add_compile_options(-O1)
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
