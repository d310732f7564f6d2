tilingcalc_layer(matmul USES platform TOGETHER matmul choice model search)
