cmake_minimum_required(VERSION 3.20)
project(tilingcalc VERSION 0.1.0 DESCRIPTION "Tiling calculator for Huawei Ascend chips" LANGUAGES CXX)

option(TILINGCALC_TESTS "Build the tests, benchmarks and measuring tools" ON)
option(TILINGCALC_WERROR "Treat compiler warnings as errors" $ENV{TILINGCALC_WERROR})
option(TILINGCALC_UNITY "Compile the sources of each folder as one unit" ON)
option(TILINGCALC_STANDALONE "Link all libraries in, so that an install needs only glibc" OFF)
option(TILINGCALC_QUICK "Optimise only the tiler, which builds faster" OFF)
set(TILINGCALC_SANITIZE "" CACHE STRING "Value for -fsanitize=, such as address,undefined")

include(GNUInstallDirs)
include(cmake/compiler.cmake)
include(cmake/layers.cmake)
include(cmake/dependencies.cmake)

include(lib/cann/other_paths.cmake)
foreach(folder lib/core lib/platform lib/matmul lib/cann lib/op lib/runner lib/input lib/report lib/commands app)
  add_subdirectory(${folder})
endforeach()

include(cmake/install.cmake)
include(cmake/package.cmake)

if(TILINGCALC_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
