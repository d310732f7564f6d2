# The command, and for find_package(tilingcalc) the libraries from core to op with their headers.
include(CMakePackageConfigHelpers)

install(TARGETS tilingcalc)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tilingcalc)
target_compile_features(tilingcalc_core INTERFACE cxx_std_20)
install(TARGETS tilingcalc_cann_headers EXPORT tilingcalc)
foreach(layer core platform matmul cann op)
  install(TARGETS tilingcalc_${layer} EXPORT tilingcalc)
endforeach()

set(header_folder ${CMAKE_INSTALL_INCLUDEDIR}/tilingcalc)
install(DIRECTORY lib/cann/include DESTINATION ${header_folder}/cann)
foreach(path IN LISTS other_paths)
  cmake_path(GET path PARENT_PATH folder)
  install(FILES ${other_paths_root}/${path} DESTINATION ${header_folder}/cann/include/${folder})
endforeach()

# Of our own headers, those that docs/library.md names are installed, with all that they include. The includes are
# followed while installing, so that no edit of a header needs a new configuration.
set(documented_headers cann/platform_bridge.hpp cann/registry.hpp cann/tiling_scope.hpp op/bind.hpp op/infer.hpp
                       op/launch.hpp op/matmul.hpp platform/catalogue.hpp)
install(CODE "set(lib \"${PROJECT_SOURCE_DIR}/lib\")
              set(header_folder \"${header_folder}\")
              set(documented_headers ${documented_headers})")
install(SCRIPT cmake/install_headers.cmake)

install(EXPORT tilingcalc NAMESPACE tilingcalc:: FILE tilingcalc-targets.cmake DESTINATION ${package_folder})

write_basic_package_version_file(tilingcalc-config-version.cmake COMPATIBILITY SameMinorVersion)
configure_file(cmake/tilingcalc-config.cmake.in tilingcalc-config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/tilingcalc-config.cmake ${PROJECT_BINARY_DIR}/tilingcalc-config-version.cmake
        DESTINATION ${package_folder})
