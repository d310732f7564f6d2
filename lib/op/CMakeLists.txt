tilingcalc_layer(op USES matmul cann)
# Registering an operator records its source file, and an install must not name the checkout.
target_compile_options(tilingcalc_op PRIVATE -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
