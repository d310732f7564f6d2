# The vendor's headers alone, under the vendor's include paths: all that a library for `run --lib` needs.
add_library(tilingcalc_cann_headers INTERFACE)
add_library(tilingcalc::cann_headers ALIAS tilingcalc_cann_headers)
set_target_properties(tilingcalc_cann_headers PROPERTIES EXPORT_NAME cann_headers)
target_compile_features(tilingcalc_cann_headers INTERFACE cxx_std_17)
# The vendor's project template asks for the old std::string, which our libraries could not read.
target_compile_options(tilingcalc_cann_headers INTERFACE $<INSTALL_INTERFACE:-U_GLIBCXX_USE_CXX11_ABI>)
target_include_directories(
  tilingcalc_cann_headers INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                    $<BUILD_INTERFACE:${other_paths_root}>
                                    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/tilingcalc/cann/include>)

# Once installed, matmul is only linked through this, so that its C++20 is not forced on an operator's code.
# spdlog may bring its own copy of fmt, which cannot share a unit with ours.
tilingcalc_layer(cann USES cann_headers LINKS tilingcalc_matmul spdlog::spdlog Threads::Threads ${CMAKE_DL_LIBS}
                 ALONE slog.cpp APART adv_api)
# An operator that does not use these APIs may have a class of the same name, which ours must not replace.
set_target_properties(tilingcalc_cann PROPERTIES VISIBILITY_INLINES_HIDDEN ON)
target_link_libraries(tilingcalc_cann INTERFACE $<BUILD_INTERFACE:tilingcalc_matmul>)
