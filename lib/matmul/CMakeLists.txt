# The chooser and the model share a unit, within which the compiler can inline.
tilingcalc_layer(matmul USES platform APART review explain fit replay tiling)
