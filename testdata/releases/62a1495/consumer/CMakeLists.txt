cmake_minimum_required(VERSION 3.20)
project(consumer CXX)
find_package(tilingcalc 0.1 REQUIRED)

add_executable(consumer consumer.cpp)
target_link_libraries(consumer PRIVATE tilingcalc::op)

# This file shows that every installed header compiles with nothing but the install.
get_target_property(root tilingcalc::core INTERFACE_INCLUDE_DIRECTORIES)
file(GLOB_RECURSE headers ${root}/tilingcalc/*)
list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"\n")
file(WRITE ${PROJECT_BINARY_DIR}/every_header.cpp ${headers})
target_sources(consumer PRIVATE ${PROJECT_BINARY_DIR}/every_header.cpp)
