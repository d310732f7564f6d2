tilingcalc_layer(matmul USES platform)
