# The archive first, since every shared library adds to the start-up time.
find_library(LIBCSV_LIBRARY NAMES libcsv.a csv REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)

tilingcalc_layer(input USES op LINKS ${LIBCSV_LIBRARY})
target_include_directories(tilingcalc_input SYSTEM PRIVATE ${CSV_INCLUDE_DIR})
