# The vendor has a header for each of its other tiling APIs, under each of three roots. Here they all give every API.
macro(api_paths folder)
  foreach(name ${ARGN})
    other_path(tiling/tiling_api.h adv_api/${folder}/${name}.h tiling/${folder}/${name}.h lib/${folder}/${name}.h)
  endforeach()
endmacro()

foreach(function acos acosh asin asinh atan atanh axpy ceil clamp cos cosh cumsum digamma erf erfc exp floor fmod frac
                 hypot lgamma log power round sign sin sinh tan tanh trunc xor)
  api_paths(math ${function}_tiling)
endforeach()
api_paths(activation geglu_tiling gelu_tiling reglu_tiling sigmoid_tiling silu_tiling softmax_tiling softmax_tilingdata
          swiglu_tiling swish_tiling)
api_paths(filter dropout_tiling)
api_paths(hccl hccl_tiling hccl_tilingdata)
api_paths(normalization layernorm_tiling layernorm_tilingdata normalize_tiling rmsnorm_tiling rmsnorm_tilingdata
          welfordfinalize_tiling)
api_paths(pad broadcast_tiling)
api_paths(quantization ascend_antiquant_tiling ascend_dequant_tiling ascend_quant_tiling)
api_paths(reduce mean_tiling reduce_tiling sum_tiling)
api_paths(select selectwithbytesmask_tiling)
api_paths(sort sort_tiling_intf topk_tiling topk_tilingdata)
other_path(tiling/tiling_api.h adv_api/tiling_api.h hccl/hccl_tiling.h tiling/broadcast/broadcast_tiling.h)
