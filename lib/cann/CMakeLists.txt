tilingcalc_layer(cann USES matmul LINKS spdlog::spdlog Threads::Threads)

# The vendor's include paths start here.
target_include_directories(tilingcalc_cann PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                                  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/tilingcalc/cann/include>)
