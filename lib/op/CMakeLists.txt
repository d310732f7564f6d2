tilingcalc_layer(op USES matmul cann)
