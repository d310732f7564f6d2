# A step of `cmake --install`: copies `documented_headers` from `lib` to `header_folder`, with all that they include.
cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX OUTPUT_VARIABLE destination)
cmake_path(APPEND destination ${header_folder})

# The vendor headers include the list of tiling fields.
set(waiting ${documented_headers} core/tiling_fields.hpp)
set(copied)
while(waiting)
  list(POP_FRONT waiting header)
  list(APPEND copied ${header})
  cmake_path(GET header PARENT_PATH folder)
  file(INSTALL ${lib}/${header} DESTINATION ${destination}/${folder})

  file(STRINGS ${lib}/${header} includes REGEX "^#include \"tilingcalc/")
  list(TRANSFORM includes REPLACE "^#include \"tilingcalc/([^\"]+)\".*" "\\1")
  list(APPEND waiting ${includes})
  list(REMOVE_ITEM waiting ${copied})
  list(REMOVE_DUPLICATES waiting)
endwhile()
