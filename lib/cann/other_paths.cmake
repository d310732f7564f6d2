# The vendor's builds search several include roots, so that one header has several paths. Here each other path is a
# generated header that includes the first, and one root serves.
#
# Sets other_paths_root, and other_paths to the paths under it.
set(other_paths_root ${PROJECT_BINARY_DIR}/other_paths/cann/include)
set(other_paths)
set(own_root ${CMAKE_CURRENT_LIST_DIR}/include)

# other_path(HEADER PATH...)
macro(other_path header)
  foreach(path ${ARGN})
    file(CONFIGURE OUTPUT ${other_paths_root}/${path}
         CONTENT "// Another path to ${header}.\n#pragma once\n\n#include \"${header}\"\n")
    list(APPEND other_paths ${path})
  endforeach()
endmacro()

# other_folder(FOLDER PREFIX): each header under FOLDER is also found with PREFIX in the place of FOLDER/.
macro(other_folder folder prefix)
  file(GLOB_RECURSE names RELATIVE ${own_root}/${folder} CONFIGURE_DEPENDS ${own_root}/${folder}/*.h)
  foreach(name IN LISTS names)
    other_path(${folder}/${name} ${prefix}${name})
  endforeach()
endmacro()

other_folder(base/context_builder "")
other_folder(exe_graph/runtime runtime/)
other_folder(op_common/log log/)
other_folder(op_common/op_host op_host/)
other_folder(op_common/op_host "")
other_folder(atvoss op_common/atvoss/)

other_path(acl/acl_rt.h acl/acl.h acl/acl_base.h)
foreach(name broadcast/broadcast_base_struct elewise/elewise_base_struct elewise/elewise_tiling reduce/reduce_tiling)
  other_path(atvoss/broadcast/broadcast_tiling.h atvoss/${name}.h op_common/atvoss/${name}.h)
endforeach()
other_path(ascendc/host_api/tiling/template_argument.h tiling/template_argument.h)
other_path(exe_graph/runtime/extended_kernel_context.h exe_graph/runtime/context_extend.h runtime/context_extend.h)
other_path(exe_graph/runtime/kernel_context.h exe_graph/runtime/kernel_run_context.h runtime/kernel_run_context.h)
other_path(exe_graph/runtime/tensor.h exe_graph/runtime/runtime_tensor.h runtime/runtime_tensor.h)
other_path(graph/ge_error_codes.h graph/error_codes.h)
other_path(graph/operator.h graph/graph.h)
other_path(graph/tensor.h ge/ge_api_types.h)
other_path(graph/types.h types.h)
other_path(register/op_def.h register/op_def_factory.h)
other_path(register/op_impl_registry.h register/op_impl_kernel_registry.h)
other_path(tiling/platform/platform_ascendc.h platform/platform_ascendc.h)
other_path(toolchain/slog.h slog.h)
foreach(name bmm_tiling matmul_tiling matmul_tiling_base matmul_tilingdata)
  other_path(lib/matmul/${name}.h tiling/matmul/${name}.h)
endforeach()

include(${CMAKE_CURRENT_LIST_DIR}/adv_api/paths.cmake)
