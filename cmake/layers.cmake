# tilingcalc_compile_as_unit(TARGET [ALONE source...] [APART folder...])
#
# Compiles a target's sources as one unit, so that headers are parsed and templates are instantiated once for all of
# them. File-local names must therefore be unique in the target. Sources under ALONE stay units of their own, and the
# folders under APART make a second unit.
function(tilingcalc_compile_as_unit target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "ALONE;APART")
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${TILINGCALC_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source FILENAME file)
    cmake_path(GET source PARENT_PATH path)
    cmake_path(GET path FILENAME folder)
    if(folder IN_LIST arg_APART)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP apart)
    elseif(NOT file IN_LIST arg_ALONE)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP main)
    endif()
  endforeach()
endfunction()

# tilingcalc_layer(NAME [USES layer...] [LINKS target...] [ALONE source...] [APART folder...])
#
# Makes the current folder the static library tilingcalc::NAME. Its headers are reached as "tilingcalc/NAME/..."
# through an include root that holds this folder alone, so including a layer that USES does not lead to fails to
# compile. A layer can only use layers that were declared before it.
function(tilingcalc_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LINKS;ALONE;APART")
  set(target tilingcalc_${name})
  set(include_root ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${include_root}/tilingcalc)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${include_root}/tilingcalc/${name} SYMBOLIC)

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(${target} STATIC ${sources})
  tilingcalc_compile_as_unit(${target} ALONE ${arg_ALONE} APART ${arg_APART})
  add_library(tilingcalc::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  if(name IN_LIST hot_layers)
    target_compile_options(${target} PRIVATE ${hot_level})
  endif()
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${include_root}>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${target} PRIVATE fmt::fmt ${arg_LINKS})
  foreach(layer IN LISTS arg_USES)
    if(NOT TARGET tilingcalc_${layer})
      message(FATAL_ERROR "lib/${name} may not use lib/${layer}, which comes after it")
    endif()
    target_link_libraries(${target} PUBLIC tilingcalc_${layer})
  endforeach()
endfunction()
