find_library(CSV_LIBRARY csv REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)

if(TARGET tilingcalc_op)
  tilingcalc_layer(input USES op LINKS ${CSV_LIBRARY})
else()
  tilingcalc_layer(input USES matmul LINKS ${CSV_LIBRARY})
endif()
target_include_directories(tilingcalc_input SYSTEM PRIVATE ${CSV_INCLUDE_DIR})
