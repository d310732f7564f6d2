tilingcalc_layer(core LINKS $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> ALONE json.cpp)
