// A file of platforms/ as it is compiled in. Only the catalogue reads these.
#pragma once

#include <span>
#include <string_view>

namespace tilingcalc {

struct Family {
  std::string_view name;
  std::string_view default_part;
  std::string_view part_names;   // separated by spaces
  std::string_view common_json;  // the settings that all parts share
  std::string_view parts_json;   // part name -> the settings in which it differs
};

std::span<const Family> built_in_families();

}  // namespace tilingcalc
