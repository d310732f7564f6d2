tilingcalc_layer(op USES cann)
