tilingcalc_layer(platform USES core LINKS ${YAML_LIBRARY} ${INIH_LIBRARY})
target_include_directories(tilingcalc_platform SYSTEM PRIVATE ${INIH_INCLUDE_DIR})

# The built-in profiles are compiled in as JSON: parsing YAML would take longer than the rest of a call.
add_executable(embed_profiles ${PROJECT_SOURCE_DIR}/cmake/embed_profiles.cpp yaml.cpp)
target_include_directories(embed_profiles PRIVATE ${PROJECT_BINARY_DIR}/layers/platform)
target_link_libraries(embed_profiles PRIVATE tilingcalc::core fmt::fmt ${YAML_LIBRARY})

file(GLOB profiles CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/platforms/*.yaml)
add_custom_command(OUTPUT built_in_families.cpp COMMAND embed_profiles built_in_families.cpp ${profiles}
                   DEPENDS embed_profiles ${profiles} COMMENT "Embedding the chip profiles")
target_sources(tilingcalc_platform PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/built_in_families.cpp)
