find_package(Catch2 REQUIRED)

add_subdirectory(tools)
add_subdirectory(fuzz)

# Test code is not worth optimising: what it exercises is.
add_compile_options(-O0)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC Catch2::Catch2 fmt::fmt)
target_compile_definitions(test_support PUBLIC CATCH_MAJOR=${Catch2_VERSION_MAJOR}
                           PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}" BINARY_DIR="${PROJECT_BINARY_DIR}")

add_subdirectory(vendor)

# Compiled here for the warnings and the lint. The tests of release/ build it against an install, and run it.
file(GLOB consumers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/testdata/releases/*/consumer/*.cpp)
add_library(consumers OBJECT ${consumers})
target_link_libraries(consumers PRIVATE tilingcalc::op)

# One program per folder, named FOLDER_tests. Those of app/ and release/ run the built command as a user would.
foreach(folder core platform matmul cann op runner input report app release)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  tilingcalc_compile_as_unit(${folder}_tests)
  target_link_libraries(${folder}_tests PRIVATE test_support)
  if(folder MATCHES "^(app|release)$")
    target_link_libraries(${folder}_tests PRIVATE tilingcalc::core)
    add_dependencies(${folder}_tests tilingcalc example_operators ask)
  else()
    target_link_libraries(${folder}_tests PRIVATE tilingcalc::${folder})
  endif()
  if(folder MATCHES "^(matmul|op|report)$")
    target_link_libraries(${folder}_tests PRIVATE tools_common)
  endif()
  add_test(NAME ${folder} COMMAND ${folder}_tests)
endforeach()
