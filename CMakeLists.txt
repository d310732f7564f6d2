cmake_minimum_required(VERSION 3.20)
project(tilingcalc VERSION 0.1.0 DESCRIPTION "Tiling calculator for Huawei Ascend chips" LANGUAGES CXX)

option(TILINGCALC_TESTS "Build the tests, benchmarks and measuring tools" ON)
option(TILINGCALC_WERROR "Treat compiler warnings as errors" $ENV{TILINGCALC_WERROR})
option(TILINGCALC_UNITY "Compile the sources of each folder as one unit" ON)
set(TILINGCALC_SANITIZE "" CACHE STRING "Value for -fsanitize=, such as address,undefined")

include(GNUInstallDirs)
include(cmake/compiler.cmake)
include(cmake/layers.cmake)

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)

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
