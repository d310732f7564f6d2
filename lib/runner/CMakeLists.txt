tilingcalc_layer(runner USES op LINKS ${CMAKE_DL_LIBS} Threads::Threads ALONE serve.cpp)

if(TILINGCALC_SANITIZE)
  set_source_files_properties(serve.cpp PROPERTIES COMPILE_DEFINITIONS TILINGCALC_SANITIZED)
endif()

# The vendor headers are compiled in, so that the command needs no file beside it.
set(lib ${PROJECT_SOURCE_DIR}/lib)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${lib}/cann/include/*.h)
list(APPEND headers ${lib}/core/tiling_fields.hpp)
list(TRANSFORM other_paths PREPEND ${other_paths_root}/ OUTPUT_VARIABLE generated)
list(APPEND headers ${generated})
set(script ${PROJECT_SOURCE_DIR}/cmake/embed_headers.cmake)
add_custom_command(OUTPUT shipped_headers.cpp
                   COMMAND ${CMAKE_COMMAND} "-DHEADERS=${headers}" -DOUTPUT=shipped_headers.cpp -P ${script}
                   DEPENDS ${script} ${headers} COMMENT "Embedding the vendor headers" VERBATIM)
target_sources(tilingcalc_runner PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shipped_headers.cpp)

# Makes a program able to load operators: it holds all of the vendor API, and exports that and nothing else.
function(tilingcalc_hosts_operators target)
  set(exports ${PROJECT_SOURCE_DIR}/lib/runner/exports.list)
  target_link_options(${target} PRIVATE "LINKER:--dynamic-list=${exports}"
                      "LINKER:--whole-archive,$<TARGET_FILE:tilingcalc_cann>,--no-whole-archive")
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${exports})
endfunction()
