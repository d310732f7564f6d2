# An operator's own project, using an installed tilingcalc.
cmake_minimum_required(VERSION 3.20)
project(axpy CXX)
find_package(tilingcalc REQUIRED)

# The operator, compiled once and as C++17.
add_library(axpy_host OBJECT op_host/axpy.cpp)
set_target_properties(axpy_host PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(axpy_host PUBLIC op_kernel)
target_link_libraries(axpy_host PUBLIC tilingcalc::cann_headers)

# For `tilingcalc run --lib`.
add_library(axpy MODULE)
target_link_libraries(axpy PRIVATE axpy_host)

add_executable(axpy_test test/axpy_test.cpp)
target_link_libraries(axpy_test PRIVATE axpy_host tilingcalc::op)
