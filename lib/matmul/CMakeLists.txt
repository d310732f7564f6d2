tilingcalc_layer(matmul USES platform TOGETHER matmul choice model search)
# Unoptimised, the property tests would take ten minutes under the sanitizers.
if(TILINGCALC_SANITIZE)
  target_compile_options(tilingcalc_matmul PRIVATE -O1)
  target_compile_options(tilingcalc_core PRIVATE -O1)
endif()
