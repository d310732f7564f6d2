// A build step: `embed_profiles OUTPUT.cpp FAMILY.yaml...` defines built_in_families().

#include <fmt/core.h>

#include <fstream>
#include <iostream>

#include "tilingcalc/core/file.hpp"
#include "tilingcalc/core/json.hpp"
#include "tilingcalc/core/text.hpp"
#include "tilingcalc/platform/yaml.hpp"

namespace tilingcalc {
namespace {

const Value& member(const Value& family, const std::string& key) {
  const Value* value = family.find(key);
  if (value == nullptr) throw std::runtime_error("a family file lacks " + key);
  return *value;
}

std::string family_entry(const std::string& path) {
  const Value family = parse_yaml(read_file(path), path);
  const Value& parts = member(family, "parts");
  return fmt::format("      {{\"{}\", \"{}\", \"{}\", R\"json({})json\", R\"json({})json\"}},\n",
                     member(member(family, "common"), "family").as_text(), member(family, "default_part").as_text(),
                     join(parts.keys(), " "), to_json(member(family, "common")), to_json(parts));
}

}  // namespace
}  // namespace tilingcalc

int main(int argc, char** argv) try {
  std::string entries;
  for (int i = 2; i < argc; ++i) entries += tilingcalc::family_entry(argv[i]);
  std::ofstream output(argv[1]);
  output << "#include \"tilingcalc/platform/family.hpp\"\n\n"
            "std::span<const tilingcalc::Family> tilingcalc::built_in_families() {\n"
            "  static constexpr Family kFamilies[] = {\n"
         << entries << "  };\n  return kFamilies;\n}\n";
  return output.flush() ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
