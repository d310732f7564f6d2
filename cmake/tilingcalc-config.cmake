# What find_package(tilingcalc) reads. docs/library.md describes the targets.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(spdlog)
find_dependency(Threads)
find_dependency(yaml-cpp)

include(${CMAKE_CURRENT_LIST_DIR}/tilingcalc-targets.cmake)

# For a repository's own tiling tests. Operators compile as they do for `run --source`. A program holds and exports all
# of the vendor API, so that AddSoToRegistry can load operators from a library.
if(NOT TARGET tilingcalc::cann_tests)
  add_library(tilingcalc::cann_tests INTERFACE IMPORTED)
  target_link_libraries(tilingcalc::cann_tests INTERFACE tilingcalc::cann)
  target_compile_options(tilingcalc::cann_tests INTERFACE
                         "$<$<COMPILE_LANGUAGE:CXX>:-fpermissive;-Wno-narrowing;SHELL:-include base/standard_headers.h>")
  set(tilingcalc_whole_api "LINKER:--export-dynamic,--whole-archive,$<TARGET_FILE:tilingcalc::cann>,--no-whole-archive")
  target_link_options(tilingcalc::cann_tests INTERFACE
                      "$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${tilingcalc_whole_api}>")
  unset(tilingcalc_whole_api)
endif()
