# The libraries that tilingcalc uses.

find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

# The archives come first, since every shared library adds to the start-up time.
find_library(LIBCSV_LIBRARY NAMES libcsv.a csv REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(INIH_LIBRARY NAMES libinih.a inih REQUIRED)
find_path(INIH_INCLUDE_DIR ini.h REQUIRED)

# From fmt 12, fmt/core.h declares fmt::format only with this. In older versions it is the lighter header by far.
add_compile_definitions(FMT_DEPRECATED_HEAVY_CORE)

# package_dependencies are those that users of an install must find too.
if(TILINGCALC_STANDALONE)
  include(${CMAKE_CURRENT_LIST_DIR}/standalone.cmake)
  set(package_dependencies Threads)
else()
  find_package(fmt REQUIRED)
  find_package(spdlog REQUIRED)
  find_package(yaml-cpp REQUIRED)
  # yaml-cpp names its target with a namespace from version 0.8.
  set(YAML_LIBRARY $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
  set(package_dependencies Threads fmt spdlog yaml-cpp)
endif()
