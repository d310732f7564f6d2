# The vendor has a header for each of its other tiling APIs, under each of three roots. Each leads to one of ours.
#
# api_paths(HEADER FOLDER NAME...): FOLDER/NAME.h is another path to adv_api/HEADER.h.
macro(api_paths header folder)
  foreach(name ${ARGN})
    other_path(adv_api/${header}.h adv_api/${folder}/${name}.h tiling/${folder}/${name}.h lib/${folder}/${name}.h)
  endforeach()
endmacro()

foreach(function acos acosh asin asinh atan atanh axpy ceil clamp cos cosh digamma erf erfc exp floor fmod frac hypot
                 lgamma log power round sign sin sinh tan tanh trunc xor)
  api_paths(elementwise math ${function}_tiling)
endforeach()
api_paths(elementwise activation geglu_tiling gelu_tiling reglu_tiling sigmoid_tiling silu_tiling swiglu_tiling
          swish_tiling)
api_paths(elementwise filter dropout_tiling)
api_paths(mc2 hccl hccl_tiling hccl_tilingdata)
api_paths(normalization normalization layernorm_tiling layernorm_tilingdata normalize_tiling rmsnorm_tiling
          rmsnorm_tilingdata welfordfinalize_tiling)
api_paths(quantization quantization ascend_antiquant_tiling ascend_dequant_tiling ascend_quant_tiling)
api_paths(reduce math cumsum_tiling)
api_paths(reduce reduce mean_tiling reduce_tiling sum_tiling)
api_paths(select pad broadcast_tiling)
api_paths(select select selectwithbytesmask_tiling)
api_paths(softmax activation softmax_tiling softmax_tilingdata)
api_paths(sort sort sort_tiling_intf topk_tiling topk_tilingdata)
other_path(adv_api/mc2.h hccl/hccl_tiling.h)
other_path(adv_api/select.h tiling/broadcast/broadcast_tiling.h)
other_path(tiling/tiling_api.h adv_api/tiling_api.h)
