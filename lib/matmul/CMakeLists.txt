# The chooser and the model share a unit, within which the compiler can inline.
tilingcalc_layer(matmul USES platform APART review explain fit replay tiling)
# Unoptimised, the property tests would take ten minutes under the sanitizers.
if(TILINGCALC_SANITIZE)
  target_compile_options(tilingcalc_matmul PRIVATE -O1)
  target_compile_options(tilingcalc_core PRIVATE -O1)
endif()
