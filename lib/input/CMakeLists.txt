tilingcalc_layer(input USES op LINKS ${LIBCSV_LIBRARY})
target_include_directories(tilingcalc_input SYSTEM PRIVATE ${CSV_INCLUDE_DIR})
