# Each NAME.cpp is a libFuzzer target.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(TILINGCALC_SANITIZE MATCHES fuzzer)
  foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    add_executable(fuzz_${name} ${source})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    target_link_libraries(fuzz_${name} PRIVATE tilingcalc::commands)
  endforeach()
  return()
endif()

# Ordinary builds only compile the targets, so that they keep up with the code. They make one unit, in which CMake
# gives each file's take_input a name of its own.
add_library(fuzz_targets OBJECT ${sources})
tilingcalc_compile_as_unit(fuzz_targets)
set_target_properties(fuzz_targets PROPERTIES UNITY_BUILD_UNIQUE_ID take_input UNITY_BUILD_CODE_BEFORE_INCLUDE
                      "#include <string>\nnamespace tilingcalc::fuzz { void take_input(const std::string& input); }")
target_compile_options(fuzz_targets PRIVATE -O0)
target_link_libraries(fuzz_targets PRIVATE tilingcalc::commands)
