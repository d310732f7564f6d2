# What find_package(tilingcalc) reads. docs/library.md describes the targets.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(spdlog)
find_dependency(Threads)
find_dependency(yaml-cpp)

include(${CMAKE_CURRENT_LIST_DIR}/tilingcalc-targets.cmake)
