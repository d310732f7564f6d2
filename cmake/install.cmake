# The command, and for find_package(tilingcalc) the libraries from core to op with their headers.
include(CMakePackageConfigHelpers)

install(TARGETS tilingcalc)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tilingcalc)
target_compile_features(tilingcalc_core INTERFACE cxx_std_20)
install(TARGETS tilingcalc_cann_headers EXPORT tilingcalc)
foreach(layer core platform matmul cann op)
  install(TARGETS tilingcalc_${layer} EXPORT tilingcalc)
endforeach()

# A released header can never be taken back, so each is installed by being listed.
set(header_list ${CMAKE_CURRENT_LIST_DIR}/installed_headers.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header_list})
file(STRINGS ${header_list} installed_headers)
foreach(header IN LISTS installed_headers)
  cmake_path(GET header PARENT_PATH folder)
  set(file ${PROJECT_SOURCE_DIR}/lib/${header})
  string(REGEX REPLACE "^cann/include/" "" path ${header})
  if(path IN_LIST other_paths)
    set(file ${other_paths_root}/${path})
  endif()
  install(FILES ${file} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/tilingcalc/${folder})
endforeach()

install(EXPORT tilingcalc NAMESPACE tilingcalc:: FILE tilingcalc-targets.cmake DESTINATION ${package_folder})

write_basic_package_version_file(tilingcalc-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/tilingcalc-config.cmake ${PROJECT_BINARY_DIR}/tilingcalc-config-version.cmake
        DESTINATION ${package_folder})
