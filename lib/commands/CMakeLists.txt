tilingcalc_layer(commands USES report runner LINKS Threads::Threads)
