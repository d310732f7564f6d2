# A repository's tiling tests, built against an installed tilingcalc and with no CANN.
cmake_minimum_required(VERSION 3.20)
project(demo_operators CXX)
find_package(tilingcalc REQUIRED)
find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
enable_testing()

set(op norm/row_scale)
# Each architecture registers the operator's tiling, and so has a program of its own.
foreach(arch arch22 arch35)
  add_executable(row_scale_${arch} ${op}/tests/ut/op_host/test_row_scale_tiling.cpp
                                   ${op}/op_host/${arch}/row_scale_tiling.cpp common/src/row_split.cpp)
  target_include_directories(row_scale_${arch} PRIVATE . common/inc norm/common ${op}/op_kernel ${op}/op_kernel/${arch})
  target_link_libraries(row_scale_${arch} PRIVATE tilingcalc::cann_tests GTest::gtest_main nlohmann_json::nlohmann_json)
  add_test(NAME row_scale_${arch} COMMAND row_scale_${arch})
endforeach()
