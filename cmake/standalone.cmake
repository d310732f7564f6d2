# For the .tar.gz of scripts/package: neither the command nor the installed libraries need more of the system than glibc.

set(bundle_folder ${CMAKE_INSTALL_LIBDIR}/tilingcalc)

set(TILINGCALC_LICENCES "" CACHE PATH "A folder with the licences of the libraries that are linked in")
if(TILINGCALC_LICENCES)
  install(DIRECTORY ${TILINGCALC_LICENCES}/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences)
endif()

# A user's operator loads the C++ runtime of its own compiler, which may be newer than ours. Ours is linked in and not
# exported, so the two never meet. An exception that crosses between them needs both to share one unwinder, so libgcc_s
# stays a shared library, and is installed too.
string(APPEND CMAKE_EXE_LINKER_FLAGS " -static-libstdc++")
set(CMAKE_INSTALL_RPATH $ORIGIN/../${bundle_folder})
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libgcc_s.so.1 OUTPUT_VARIABLE unwinder
                OUTPUT_STRIP_TRAILING_WHITESPACE)
file(REAL_PATH ${unwinder} unwinder)
install(FILES ${unwinder} DESTINATION ${bundle_folder} RENAME libgcc_s.so.1)

# bundle(NAME HEADER [DEFINITION...]): stands in for the target NAME::NAME that find_package would make.
function(bundle name header)
  find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
  add_library(bundled_${name} INTERFACE)
  add_library(${name}::${name} ALIAS bundled_${name})
  target_include_directories(bundled_${name} SYSTEM INTERFACE $<BUILD_INTERFACE:${${name}_INCLUDE_DIR}>)
  target_compile_definitions(bundled_${name} INTERFACE ${ARGN})
  install(TARGETS bundled_${name} EXPORT tilingcalc)
endfunction()

# Installs the archive that the variable names, and makes the variable name the installed copy for users of an install.
function(bundle_archive variable)
  cmake_path(GET ${variable} FILENAME name)
  file(REAL_PATH ${${variable}} archive)
  install(FILES ${archive} DESTINATION ${bundle_folder} RENAME ${name})
  set(${variable} $<BUILD_INTERFACE:${archive}>$<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${bundle_folder}/${name}> PARENT_SCOPE)
endfunction()

bundle(fmt fmt/core.h FMT_HEADER_ONLY)
bundle(spdlog spdlog/logger.h SPDLOG_FMT_EXTERNAL)
find_path(YAML_INCLUDE_DIR yaml-cpp/yaml.h REQUIRED)
include_directories(SYSTEM ${YAML_INCLUDE_DIR})
find_library(YAML_LIBRARY libyaml-cpp.a REQUIRED)
bundle_archive(YAML_LIBRARY)
bundle_archive(INIH_LIBRARY)
