tilingcalc_layer(report USES input)
